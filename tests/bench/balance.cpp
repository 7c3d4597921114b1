#include "server/content/map_file.hpp"
#include "server/content/rules_file.hpp"
#include "server/match/match.hpp"
#include "server/match/pilots.hpp"
#include "server/sim/village/village.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/bench/benchmarks.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

constexpr int longestMatch = ticksIn(45 * 60);
constexpr int undefendedNights = 4; ///< The last on which a village without defenders may fall.
constexpr int lateHorde = 1000;     ///< On the map at once, against four players.

/// Who defends, and the share of their matches that they should win.
struct Team {
    std::string_view name;
    int players;
    Difficulty difficulty;
    double minWins;
    double maxWins;
};

// Nobody defends on easy, where a village lasts longest.
constexpr std::array teams{Team{"undefended", 0, Difficulty::Easy, 0, 0}, Team{"one_easy", 1, Difficulty::Easy, 0.2, 1},
                           Team{"four_easy", 4, Difficulty::Easy, 0.8, 1},
                           Team{"four_normal", 4, Difficulty::Normal, 0.25, 0.75},
                           Team{"four_hard", 4, Difficulty::Hard, 0, 0.2}};

/// How one match went.
struct Result {
    Outcome outcome = Outcome::Running;
    int night = 0;
    int ticks = 0;
    int maxMonsters = 0;
};

void describeNight(Match& match, const Result& result, int seconds) {
    const World& world = match.world();
    std::string buildings;
    for (std::size_t row = 0; row < world.rules.kinds.size(); ++row) {
        if (world.rules.kinds[row].cost == 0) continue;
        const auto count = std::ranges::count(match.structures(), static_cast<KindId>(row), &StructureSighting::kind);
        buildings += fmt::format(" {} {}", world.rules.kinds[row].name, count);
    }
    Tally sum;
    for (const Player& player : world.players) {
        for (const auto count : {&Tally::kills, &Tally::deaths, &Tally::revives, &Tally::wood}) {
            sum.*count += player.tally.*count;
        }
    }
    const Structure* centre = townCentreOf(world);
    fmt::print(stderr, "  night {:2} {:3} s, peak {:4}, centre {:4.0f}, wood {:3},{}, villagers {}; ", result.night,
               seconds, result.maxMonsters, centre != nullptr ? centre->health : 0, world.standing.wood, buildings,
               world.villagerNames.size());
    fmt::print(stderr, "kills {} downs {} revives {} chopped {}\n", sum.kills, sum.deaths, sum.revives, sum.wood);
}

Result play(const MatchSetup& setup, bool diary) {
    Match match(setup);
    Pilots pilots(match);
    const Standing& standing = match.standing();
    Result result;
    while (standing.outcome == Outcome::Running && result.ticks++ < longestMatch) {
        const bool night = standing.phase == Phase::Night;
        const Tick dusk = standing.phaseBegan;
        result.night = standing.night;
        match.step(pilots.play(match));
        result.maxMonsters = std::max(result.maxMonsters, match.world().waveMonsters);
        if (diary && night && standing.phase != Phase::Night) {
            describeNight(match, result, (match.now() - dusk) / ticksPerSecond);
        }
    }
    result.outcome = standing.outcome;
    return result;
}

std::vector<std::shared_ptr<const Level>> levelsOf(const BalanceOptions& options) {
    std::vector<std::shared_ptr<const Level>> levels;
    levels.reserve(options.maps.size());
    for (const std::string& name : options.maps) levels.push_back(std::make_shared<Level>(loadMap(name).level));
    return levels;
}

bool judge(Report& report, const Team& team, const std::vector<Result>& results) {
    bool held = true;
    const auto add = [&](std::string_view name, double value, bool onTarget) {
        report.add(fmt::format("balance.{}.{}", team.name, name), value);
        if (!onTarget) fmt::print(stderr, "balance.{}.{} is off its target\n", team.name, name);
        held = held && onTarget;
    };
    const auto most = [&](int Result::* count) { return std::ranges::max(results, {}, count).*count; };
    const auto wins = std::ranges::count(results, Outcome::Won, &Result::outcome);
    const double share = static_cast<double>(wins) / static_cast<double>(results.size());
    add("won_share", share, share >= team.minWins && share <= team.maxWins);
    add("longest_minutes", secondsIn(most(&Result::ticks)) / 60, most(&Result::ticks) <= longestMatch);
    add("latest_night", most(&Result::night), team.players > 0 || most(&Result::night) <= undefendedNights);
    add("most_monsters", most(&Result::maxMonsters), team.players < 4 || most(&Result::maxMonsters) >= lateHorde);
    return held;
}

} // namespace

bool benchBalance(Report& report, const BalanceOptions& options) {
    for (const std::string& name : options.teams) {
        if (std::ranges::count(teams, name, &Team::name) == 0) throw BadInput("--team: there is no team " + name);
    }
    const auto rulebook = loadRules(options.rules);
    const auto levels = levelsOf(options);
    bool held = true;
    for (const Team& team : teams) {
        if (!options.teams.empty() && std::ranges::count(options.teams, team.name) == 0) continue;
        std::vector<Result> results;
        for (const auto& level : levels) {
            for (int seed = 1; seed <= options.seeds; ++seed) {
                const Result result = play({.level = level,
                                            .rulebook = rulebook,
                                            .mode = Mode::Survival,
                                            .difficulty = team.difficulty,
                                            .seed = static_cast<std::uint64_t>(seed),
                                            .computerPlayers = team.players,
                                            .startNight = options.startNight},
                                           options.diary);
                fmt::print(stderr, "{} on {}, seed {}: {} on night {} after {:.1f} minutes\n", team.name, level->name,
                           seed, nameOf(result.outcome), result.night, secondsIn(result.ticks) / 60);
                results.push_back(result);
            }
        }
        held = judge(report, team, results) && held;
    }
    return held;
}

} // namespace stockade
