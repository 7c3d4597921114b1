// Whether the creatures' minds decide matches: an ablation study.
//
// Each faculty is tried on the same seeds with and without it, in matches of one day and night whose wave is made of
// the creatures that it concerns. In a whole match its effect is lost among the others, unless there are hundreds. A
// match is chaotic, so any change at all alters some outcomes. A faculty therefore counts only if the measure that it
// should move does move, in the expected direction, by twice the standard error of the differences between paired
// matches.

#include "shared/world/errors/bad_input.hpp"
#include "tests/bench/play/paired_trials.hpp"
#include "tests/bench/play/piloted_matches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stockade {
namespace {

constexpr int night = 4;

struct Measure {
    std::string_view name;
    double (*of)(const MatchResult&);
};

template <int MatchResult::* count>
double countIn(const MatchResult& result) {
    return result.*count;
}

constexpr Measure wins{"won_share",
                       [](const MatchResult& result) { return result.outcome == Outcome::Won ? 1.0 : 0.0; }};
constexpr Measure errands{"errands_won", countIn<&MatchResult::errandsWon>};
constexpr Measure downs{"downs", countIn<&MatchResult::downs>};
constexpr Measure villagers{"villagers_lost", countIn<&MatchResult::villagersLost>};
constexpr Measure buildings{"buildings_lost", countIn<&MatchResult::buildingsLost>};

struct Faculty {
    std::string_view name;
    std::string_view off; ///< The rules that switch it off.
    Measure measure;
    int direction; ///< 1 if the measure should rise without it, and -1 if it should fall.
    // The wave.
    int toughness = 2;
    int stalkers = 0;
    int rangers = 0;
    int brutes = 0;
    int swarmlings = 0;
};

constexpr std::array faculties{
    Faculty{"cones", "kinds.stalker.cone = 360", errands, -1, 2, 40, 0, 10, 200},
    Faculty{"fleeing", "kinds.stalker.flee_below = 0", wins, 1, 9, 60, 0, 12},
    Faculty{"dodging", "kinds.ranger.danger_length = 0", wins, 1, 10, 0, 40, 8},
    Faculty{"scouting", "horde.scouts = 0", buildings, -1, 4, 0, 0, 50, 150},
    Faculty{"panic", "kinds.lumberjack.panic_gap = 0\nkinds.quarrier.panic_gap = 0\nkinds.mason.panic_gap = 0",
            villagers, 1, 2, 0, 0, 10, 200},
};

std::string waveOf(const Faculty& faculty) {
    return fmt::format("nights.{0}.toughness = {1}\nnights.{0}.monsters = {{ scout = 0, stalker = {2}, ranger = {3}, "
                       "brute = {4}, swarmling = {5} }}\n",
                       night, faculty.toughness, faculty.stalkers, faculty.rangers, faculty.brutes, faculty.swarmlings);
}

void describe(Report& report, std::string_view name, std::span<const MatchResult> results) {
    for (const Measure measure : {wins, errands, downs, villagers, buildings}) {
        const double sum = std::transform_reduce(results.begin(), results.end(), 0.0, std::plus(), measure.of);
        report.add(fmt::format("minds.{}.{}", name, measure.name), sum / static_cast<double>(results.size()));
    }
}

std::vector<double> measured(Measure measure, std::span<const MatchResult> results) {
    std::vector<double> values(results.size());
    std::ranges::transform(results, values.begin(), measure.of);
    return values;
}

} // namespace

void benchMinds(Report& report, const BalanceOptions& options) {
    for (const std::string& name : options.faculties) {
        if (std::ranges::count(faculties, name, &Faculty::name) == 0)
            throw BadInput("--without: there is no faculty " + name);
    }
    for (const Faculty& faculty : faculties) {
        if (!options.faculties.empty() && std::ranges::count(options.faculties, faculty.name) == 0) continue;
        const auto play = [&](std::string_view arm, std::string_view changes) {
            const std::string name = fmt::format("{}.{}", faculty.name, arm);
            std::vector<MatchResult> results =
                playMatches({name, 1, Difficulty::Normal, waveOf(faculty) + std::string(changes), night}, options);
            describe(report, name, results);
            return results;
        };
        const std::vector<MatchResult> with = play("on", "");
        const double shift =
            pairedShift(measured(faculty.measure, with), measured(faculty.measure, play("off", faculty.off)));
        report.addJudged(fmt::format("minds.{}.{}_t", faculty.name, faculty.measure.name), shift,
                         shift * faculty.direction >= 2);
    }
}

} // namespace stockade
