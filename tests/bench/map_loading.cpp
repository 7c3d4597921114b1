#include "server/content/map_survey.hpp"
#include "server/content/rules_file.hpp"
#include "server/content/tiled/tiled_map.hpp"
#include "shared/math/random.hpp"
#include "tests/bench/benchmarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <sstream>
#include <stdexcept>

namespace stockade {
namespace {

constexpr int tilesPerCreature = 200;

/// CSV, as Tiled saves it by default: a tenth each of rock and trees, and creatures in step with the area.
std::string tiledMap(int side) {
    Random random(1);
    std::string text = fmt::format(R"(<map width="{0}" height="{0}" tilewidth="32" tileheight="32">
        <tileset firstgid="1"><tile id="1" type="rock"/>
        <tile id="2"><properties><property name="places" value="tree"/></properties></tile></tileset>
        <layer name="ground"><data encoding="csv">1)",
                                   side);
    for (int tile = 1; tile < side * side; ++tile) text += fmt::format(",{}", std::max(1, random.below(10) - 6));
    text += R"(</data></layer><objectgroup><object type="lair"/><object type="town_centre" x="999" y="999"/>)";
    for (int creature = 0; creature < side * side / tilesPerCreature; ++creature) {
        const int x = random.below(side * 32);
        text += fmt::format(R"(<object type="stalker" x="{}" y="{}"/>)", x, random.below(side * 32));
    }
    return text + "</objectgroup></map>";
}

/// The least of several runs.
template <class Work>
double bestMilliseconds(Work work) {
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < 5; ++run) best = std::min(best, threadSecondsOf(work));
    return best * 1e3;
}

} // namespace

void benchMapLoading(Report& report) {
    const auto book = loadRules();
    // The usual size, then ten and a hundred times its area, then the size that is promised.
    for (const int side : {128, 405, 1280, 2048}) {
        const std::string text = tiledMap(side);
        const auto source = [&](const std::filesystem::path&) { return std::make_unique<std::istringstream>(text); };
        Level level;
        report.add(fmt::format("maps.{0}x{0}.read_ms", side),
                   bestMilliseconds([&] { level = tiled::readMap({"map", source}, book->rules).level; }));
        MapSurvey survey;
        report.add(fmt::format("maps.{0}x{0}.check_ms", side),
                   bestMilliseconds([&] { survey = surveyMap(level, book->rules, Mode::Survival); }));
        if (level.ground.width() != side || std::ssize(survey.objects) < side * side / 11) {
            throw std::runtime_error("the map was misread");
        }
    }
}

} // namespace stockade
