// Whether the creatures' minds decide matches: an ablation study.
//
// The same seeds are played with one faculty switched off at a time. A match is chaotic, so any change at all alters
// some outcomes. A faculty therefore counts only if the measure that it should move does move, in the expected
// direction, by at least twice the standard error of the differences between paired matches.

#include "shared/world/errors/bad_input.hpp"
#include "tests/bench/play/piloted_matches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stockade {
namespace {

/// What a match cost or won, for each night that it lasted.
struct Measure {
    std::string_view name;
    int MatchResult::* count;

    [[nodiscard]] double of(const MatchResult& result) const {
        return static_cast<double>(result.*count) / result.night;
    }
};

constexpr Measure errands{"errands_won", &MatchResult::errandsWon};
constexpr Measure downs{"downs", &MatchResult::downs};
constexpr Measure villagers{"villagers_lost", &MatchResult::villagersLost};
constexpr Measure walls{"walls_lost", &MatchResult::wallsLost};
constexpr Measure buildings{"buildings_lost", &MatchResult::buildingsLost};

struct Faculty {
    std::string_view name;
    std::string_view off; ///< The rules that switch it off.
    Measure measure;
    int direction; ///< 1 if the measure should rise without it, and -1 if it should fall.
};

constexpr std::array faculties{
    Faculty{"cones", "kinds.stalker.cone = 360", errands, -1},
    Faculty{"fleeing", "kinds.stalker.flee_below = 0", villagers, -1},
    Faculty{"dodging", "kinds.ranger.danger_length = 0", downs, -1},
    Faculty{"scouting", "horde.scouts = 0", walls, -1},
    Faculty{"panic", "kinds.lumberjack.panic_gap = 0\nkinds.quarrier.panic_gap = 0\nkinds.mason.panic_gap = 0",
            villagers, 1},
};

template <class Value>
double meanOf(std::span<const MatchResult> results, Value value) {
    const double sum = std::accumulate(results.begin(), results.end(), 0.0,
                                       [&](double total, const MatchResult& result) { return total + value(result); });
    return sum / static_cast<double>(results.size());
}

void describe(Report& report, std::string_view name, std::span<const MatchResult> results) {
    report.add(fmt::format("minds.{}.won_share", name),
               meanOf(results, [](const MatchResult& result) { return result.outcome == Outcome::Won ? 1 : 0; }));
    report.add(fmt::format("minds.{}.nights_survived", name),
               meanOf(results, std::mem_fn(&MatchResult::nightsSurvived)));
    for (const Measure measure : {errands, downs, villagers, walls, buildings}) {
        report.add(fmt::format("minds.{}.{}_a_night", name, measure.name),
                   meanOf(results, [&](const MatchResult& result) { return measure.of(result); }));
    }
}

/// The mean difference between paired matches, in standard errors: Student's t.
double shiftOf(Measure measure, std::span<const MatchResult> with, std::span<const MatchResult> without) {
    const auto count = static_cast<double>(with.size());
    double sum = 0;
    double squares = 0;
    for (std::size_t match = 0; match < with.size(); ++match) {
        const double difference = measure.of(without[match]) - measure.of(with[match]);
        sum += difference;
        squares += difference * difference;
    }
    const double variance = (squares - sum * sum / count) / (count - 1);
    return variance > 0 ? sum / count / std::sqrt(variance / count) : 0;
}

} // namespace

void benchMinds(Report& report, const BalanceOptions& options) {
    for (const std::string& name : options.faculties) {
        if (std::ranges::count(faculties, name, &Faculty::name) == 0)
            throw BadInput("--without: there is no faculty " + name);
    }
    const std::vector<MatchResult> with = playMatches({"all", options.players}, options);
    describe(report, "all", with);
    for (const Faculty& faculty : faculties) {
        if (!options.faculties.empty() && std::ranges::count(options.faculties, faculty.name) == 0) continue;
        const std::string name = fmt::format("no_{}", faculty.name);
        const std::vector<MatchResult> without =
            playMatches({name, options.players, Difficulty::Normal, std::string(faculty.off)}, options);
        describe(report, name, without);
        const double shift = shiftOf(faculty.measure, with, without);
        report.addJudged(fmt::format("minds.{}.{}_t", name, faculty.measure.name), shift,
                         shift * faculty.direction >= 2);
    }
}

} // namespace stockade
