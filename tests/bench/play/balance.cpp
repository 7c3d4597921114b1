// Whether the game is as hard as it should be, for teams of each size, and whether a fort needs both walls and towers.

#include "shared/world/errors/bad_input.hpp"
#include "tests/bench/play/piloted_matches.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade {
namespace {

constexpr int lateHorde = 1000; ///< On the map at once, against four players.

/// A lineup, and how its matches should end.
struct Team {
    Lineup lineup;
    double minWins = 0;
    double maxWins = 1;
    int fallsBy = 0; ///< If not 0, three matches in four are lost by this night.
};

std::string pricedOut(std::initializer_list<std::string_view> kinds) {
    std::string rules;
    for (const std::string_view kind : kinds) rules += fmt::format("kinds.{}.cost = 100000\n", kind);
    return rules;
}

std::vector<Team> allTeams() {
    // Nobody defends on easy, where a village lasts longest.
    std::vector<Team> teams{{{"undefended", 0, Difficulty::Easy}, 0, 0, 4}};
    for (const auto& [name, players] : {std::pair{"one", 1}, {"two", 2}, {"four", 4}, {"eight", 8}}) {
        teams.push_back({{fmt::format("{}_easy", name), players, Difficulty::Easy}, 0.8, 1});
        teams.push_back({{fmt::format("{}_normal", name), players, Difficulty::Normal}, 0.25, 0.75});
        teams.push_back({{fmt::format("{}_hard", name), players, Difficulty::Hard}, 0, 0.35});
    }
    teams.push_back({{"four_no_walls", 4, Difficulty::Normal, pricedOut({"wall", "gate"})}, 0, 0.25, 7});
    teams.push_back(
        {{"four_no_towers", 4, Difficulty::Normal, pricedOut({"tower", "ballista_tower", "catapult", "frost_tower"})},
         0,
         0.25,
         7});
    return teams;
}

template <class Holds>
double shareOf(std::span<const MatchResult> results, Holds holds) {
    return static_cast<double>(std::ranges::count_if(results, holds)) /
           static_cast<double>(std::max<std::size_t>(results.size(), 1));
}

bool isWon(const MatchResult& result) { return result.outcome == Outcome::Won; }

void judge(Report& report, const Team& team, std::span<const MatchResult> results) {
    const auto add = [&](std::string_view name, double value, bool onTarget) {
        report.addJudged(fmt::format("balance.{}.{}", team.lineup.name, name), value, onTarget);
    };
    const auto most = [&](int MatchResult::* count) { return std::ranges::max(results, {}, count).*count; };
    const double wins = shareOf(results, isWon);
    add("won_share", wins, wins >= team.minWins && wins <= team.maxWins);
    add("longest_minutes", secondsIn(most(&MatchResult::ticks)) / 60, most(&MatchResult::ticks) <= longestMatch);
    add("most_monsters", most(&MatchResult::maxMonsters),
        team.lineup.name != "four_normal" || most(&MatchResult::maxMonsters) >= lateHorde);
    if (team.fallsBy == 0) return;
    const double fallen =
        shareOf(results, [&](const MatchResult& result) { return !isWon(result) && result.night <= team.fallsBy; });
    add(fmt::format("lost_by_night_{}_share", team.fallsBy), fallen, fallen >= 0.75);
}

} // namespace

void benchBalance(Report& report, const BalanceOptions& options) {
    const std::vector<Team> teams = allTeams();
    for (const std::string& name : options.teams) {
        const auto named = [&](const Team& team) { return team.lineup.name == name; };
        if (std::ranges::none_of(teams, named)) throw BadInput("--team: there is no team " + name);
    }
    std::vector<MatchResult> lostOnNormal;
    std::vector<MatchResult> onHard;
    for (const Team& team : teams) {
        if (!options.teams.empty() && std::ranges::count(options.teams, team.lineup.name) == 0) continue;
        const std::vector<MatchResult> results = playMatches(team.lineup, options);
        judge(report, team, results);
        if (team.lineup.name.ends_with("_normal"))
            std::ranges::remove_copy_if(results, std::back_inserter(lostOnNormal), isWon);
        if (team.lineup.difficulty == Difficulty::Hard) std::ranges::copy(results, std::back_inserter(onHard));
    }
    const double early = shareOf(lostOnNormal, [](const MatchResult& result) { return result.night < 10; });
    if (!lostOnNormal.empty()) report.addJudged("balance.normal.early_loss_share", early, early >= 0.4);
    if (!onHard.empty()) report.addJudged("balance.hard.won_share", shareOf(onHard, isWon), shareOf(onHard, isWon) > 0);
}

} // namespace stockade
