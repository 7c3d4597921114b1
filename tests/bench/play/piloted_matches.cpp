#include "tests/bench/play/piloted_matches.hpp"

#include "server/content/map_file.hpp"
#include "server/content/rules_file.hpp"
#include "server/match/pilots.hpp"
#include "server/sim/state/world.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

void describeNight(const Match& match, int seconds) {
    std::string buildings;
    for (std::size_t row = 0; row < match.rules().kinds.size(); ++row) {
        const auto count = std::ranges::count(match.structures(), static_cast<KindId>(row), &StructureSighting::kind);
        if (count > 0 && match.rules().kinds[row].cost > 0)
            buildings += fmt::format(" {} {}", match.rules().kinds[row].name, count);
    }
    const NightRecord& night = match.nights().back();
    fmt::print(stderr,
               "  night {:2} {:3} s, centre {:4.0f}, downs {}, lost {} villagers {} buildings {} walls; wood {} stone "
               "{} villagers {};{}\n",
               night.night, seconds, night.centreHealth, night.downs, night.villagersLost, night.buildingsLost,
               night.wallsLost, match.standing().wood, match.standing().stone, match.villagers().size(), buildings);
}

MatchResult play(const MatchSetup& setup, bool oneNight, bool diary) {
    Match match(setup);
    Pilots pilots(match);
    const Standing& standing = match.standing();
    MatchResult result;
    while (standing.outcome == Outcome::Running && result.ticks++ < longestMatch) {
        if (oneNight && standing.night > setup.startNight) break;
        const bool night = standing.phase == Phase::Night;
        const Tick dusk = standing.phaseBegan;
        result.night = standing.night;
        match.step(pilots.play(match));
        result.maxMonsters = std::max(result.maxMonsters, match.world().waveMonsters);
        for (const Announcement& news : match.announcements()) {
            using Topic = Announcement::Topic;
            result.errandsWon += news.topic == Topic::ErrandWon ? 1 : 0;
            const bool ofNote = news.topic == Topic::ErrandWon || news.topic == Topic::ErrandLost ||
                                news.topic == Topic::Learned || (news.topic == Topic::Surge && !night);
            if (diary && ofNote) fmt::print(stderr, "    {}\n", news.text);
        }
        if (diary && night && standing.phase != Phase::Night)
            describeNight(match, (match.now() - dusk) / ticksPerSecond);
    }
    result.outcome = oneNight && standing.night > setup.startNight ? Outcome::Won : standing.outcome;
    for (const NightRecord& night : match.nights()) {
        result.downs += night.downs;
        result.villagersLost += night.villagersLost;
        result.buildingsLost += night.buildingsLost;
    }
    return result;
}

} // namespace

std::vector<MatchResult> playMatches(const Lineup& lineup, const BalanceOptions& options) {
    const auto rulebook = changedRules(*loadRules(options.rules), lineup.changes, lineup.name);
    std::vector<MatchResult> results;
    for (const std::string& map : options.maps) {
        for (int n = 0; n < options.seeds; ++n) {
            const std::uint64_t seed = options.firstSeed + results.size();
            const auto level = std::make_shared<const Level>(loadMap(map, rulebook->rules, seed).level);
            const MatchResult& result =
                results.emplace_back(play({.level = level,
                                           .rulebook = rulebook,
                                           .mode = Mode::Survival,
                                           .difficulty = lineup.difficulty,
                                           .seed = seed,
                                           .computerPlayers = lineup.players,
                                           .startNight = lineup.onlyNight > 0 ? lineup.onlyNight : options.startNight},
                                          lineup.onlyNight > 0, options.diary));
            fmt::print(stderr, "{} on {}, seed {}: {} on night {} after {:.1f} minutes\n", lineup.name, level->name,
                       seed, nameOf(result.outcome), result.night, secondsIn(result.ticks) / 60);
        }
    }
    return results;
}

} // namespace stockade
