// Ten times the work, against the time that it takes. Each scene is played by computer players, whose thinking counts.
#include "server/content/rules_file.hpp"
#include "server/match/pilots.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/horde_scenes.hpp"
#include "tests/support/test_files.hpp"

#include <array>

namespace stockade {
namespace {

constexpr int timedTicks = 600;
constexpr double maxGrowth = 13;

double secondsToPlay(const MatchSetup& setup) {
    Match match(setup);
    Pilots pilots(match);
    return threadSecondsOf([&] {
        for (int tick = 0; tick < timedTicks; ++tick) match.step(pilots.play(match));
    });
}

/// The two take turns, so that whatever else the machine is doing weighs on both alike.
void compare(Report& report, const std::string& name, const MatchSetup& tenth, const MatchSetup& whole) {
    std::array<double, 3> small{};
    std::array<double, 3> large{};
    for (std::size_t run = 0; run < small.size(); ++run) {
        small[run] = secondsToPlay(tenth);
        large[run] = secondsToPlay(whole);
    }
    const double growth = medianOf(large) / medianOf(small);
    report.add("growth." + name + ".tenth_tick_us", medianOf(small) * 1e6 / timedTicks);
    report.add("growth." + name + ".tick_us", medianOf(large) * 1e6 / timedTicks);
    report.addJudged("growth." + name + ".cost_of_ten_times", growth, growth <= maxGrowth);
}

/// On the ground of a mixed horde of `groundFor`.
MatchSetup playersAmongSwarmlings(int players, int swarmlings, int groundFor) {
    MatchSetup setup = mixedHorde(groundFor);
    setup.computerPlayers = players;
    setup.spawns = {{"swarmling", swarmlings}};
    return setup;
}

MatchSetup giantsAmongSwarmlings(int giants, int swarmlings, int groundFor) {
    const ScratchFolder folder;
    MatchSetup setup = playersAmongSwarmlings(4, swarmlings, groundFor);
    setup.rulebook =
        loadRules(std::array{folder.write("giants.toml", "[kinds.giant]\nlike = 'swarmling'\nradius = 100")});
    setup.spawns.push_back({"giant", giants});
    return setup;
}

} // namespace

void benchGrowth(Report& report) {
    const MatchSetup players = playersAmongSwarmlings(990, 10'000, 10'000);
    compare(report, "players", playersAmongSwarmlings(99, 1000, 1000), players);
    compare(report, "players_on_one_map", playersAmongSwarmlings(99, 1000, 10'000), players);
    const MatchSetup giants = giantsAmongSwarmlings(500, 50'000, 50'000);
    compare(report, "giants", giantsAmongSwarmlings(50, 5000, 5000), giants);
    compare(report, "giants_on_one_map", giantsAmongSwarmlings(50, 5000, 50'000), giants);
}

} // namespace stockade
