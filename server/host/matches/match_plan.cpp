#include "server/host/matches/match_plan.hpp"

#include "server/content/map_file.hpp"
#include "server/content/rules_file.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace stockade {
namespace {

Mode usualMode(const Level& level) {
    const auto has = [&](std::string_view kind) {
        return std::ranges::any_of(level.objects, [&](const LevelObject& object) { return object.kind == kind; });
    };
    return level.mode.value_or(has("town_centre") && has("lair") ? Mode::Survival : Mode::Hunt);
}

} // namespace

std::string mapSource(const std::string& nameOrPath) {
    for (const std::string& name : shippedMaps()) {
        if (canonicalName(name) == canonicalName(nameOrPath)) return name;
    }
    return std::filesystem::absolute(nameOrPath).lexically_normal();
}

MatchPlan planMatch(const MatchChoice& choice) {
    const std::string map = choice.map.value_or(std::string(defaultMap(choice.mode.value_or(Mode::Survival))));
    LoadedMap loaded = loadMap(map);
    const Mode mode = choice.mode.value_or(usualMode(loaded.level));
    return {.map = mapSource(map),
            .setup = {.level = std::make_shared<Level>(std::move(loaded.level)),
                      .rulebook = loadRules(choice.rules),
                      .mode = mode,
                      .difficulty = choice.difficulty.value_or(Difficulty::Normal),
                      .seed = choice.seed ? *choice.seed : std::random_device{}(),
                      .spawns = choice.spawns,
                      .computerPlayers = choice.allies,
                      .startNight = choice.startNight,
                      .threads = choice.threads},
            .warnings = std::move(loaded.warnings)};
}

MatchPlan planResumed(const MatchChoice& choice, const Save& save) {
    return {.map = save.map,
            .setup = {.level = save.level,
                      .rulebook = parseRules(save.rules, "the saved match's rules"),
                      .mode = save.mode,
                      .difficulty = save.difficulty,
                      .seed = save.seed,
                      .threads = choice.threads}};
}

Match makeMatch(const MatchPlan& plan) {
    try {
        return Match(plan.setup);
    } catch (const BadInput& fault) {
        throw BadInput(fmt::format("cannot play {} on {}: {}", nameOf(plan.setup.mode), plan.map, fault.what()));
    }
}

std::vector<std::string> warningsOf(const MatchPlan& plan, const Match& match) {
    std::vector<std::string> warnings = plan.warnings;
    warnings.insert(warnings.end(), match.warnings().begin(), match.warnings().end());
    return warnings;
}

} // namespace stockade
