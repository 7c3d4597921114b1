#pragma once

#include "server/match/match.hpp"
#include "tests/bench/benchmarks.hpp"

// Whole matches of survival, played by pilots, for the benchmarks of balance.
namespace stockade {

inline constexpr int longestMatch = ticksIn(45 * 60);

/// Who defends, and under what rules.
struct Lineup {
    std::string name;
    int players = 4;
    Difficulty difficulty = Difficulty::Normal;
    std::string changes; ///< TOML, laid over the rules.
    int onlyNight = 0;   ///< If not 0, a match is this one night and the day before it, and is won at dawn.
};

/// How one match went.
struct MatchResult {
    Outcome outcome = Outcome::Running;
    int night = 0;
    int ticks = 0;
    int maxMonsters = 0;
    // Over the whole match.
    int downs = 0;
    int villagersLost = 0;
    int buildingsLost = 0;
    int errandsWon = 0;
};

/// One match for each seed on each map, with no seed used twice. Every lineup gets the same maps and seeds.
[[nodiscard]] std::vector<MatchResult> playMatches(const Lineup& lineup, const BalanceOptions& options);

} // namespace stockade
