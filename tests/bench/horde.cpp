#include "server/match/pilots.hpp"
#include "server/sim/spawning.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/detour_crowd.hpp"
#include "tests/bench/horde_scenes.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace stockade {
namespace {

constexpr int hordeSize = 10'000;
constexpr int timedTicks = 400;

struct TimedRun {
    double seconds = 0;
    double creatureTicks = 0;
    std::array<double, 6> stageSeconds{};
    std::vector<double> ticks; ///< Seconds of each.

    void step(Match& match, Pilots& pilots, double (*clock)()) {
        const double start = clock();
        double last = start;
        match.step(pilots.play(match), [&](Stage stage) {
            const double now = clock();
            stageSeconds[static_cast<std::size_t>(stage)] += now - last;
            last = now;
        });
        ticks.push_back(clock() - start);
        seconds += ticks.back();
        creatureTicks += match.creatures();
    }

    [[nodiscard]] double microsecondsEach() const { return seconds * 1e6 / creatureTicks; }
    [[nodiscard]] double meanTick() const { return seconds / static_cast<double>(ticks.size()); }

    void describe(Report& report, const std::string& name) const {
        constexpr std::array stages{"players", "think", "paths", "move", "combat", "rules"};
        const auto count = static_cast<double>(ticks.size());
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            report.add(name + ".stage." + stages[stage] + "_us", stageSeconds[stage] * 1e6 / count);
        }
        report.add(name + ".tick_us", meanTick() * 1e6);
        report.add(name + ".worst_tick_us", *std::max_element(ticks.begin(), ticks.end()) * 1e6);
        report.add(name + ".per_creature_us", microsecondsEach());
    }
};

TimedRun timeTicks(Match& match, Pilots& pilots, double (*clock)()) {
    TimedRun run;
    for (int tick = 0; tick < timedTicks; ++tick) run.step(match, pilots, clock);
    return run;
}

/// The share of creatures whose centres are less than their radius from another's.
double crushedShare(const World& world) {
    int crushed = 0;
    for (const Unit& unit : world.units) {
        bool close = false;
        forEachUnitIn(world, Box::around(unit.position, unit.radius), [&](const Unit& other) {
            close = close || (&other != &unit && distance(other.position, unit.position) < unit.radius);
        });
        crushed += close ? 1 : 0;
    }
    return static_cast<double>(crushed) / static_cast<double>(world.units.size());
}

void benchSiege(Report& report, std::optional<double> detour) {
    Match match(siege(hordeSize));
    Pilots pilots(match);
    for (int tick = 0; tick < 30 * ticksPerSecond; ++tick) match.step(pilots.play(match));
    const TimedRun pressing = timeTicks(match, pilots, threadSeconds);
    pressing.describe(report, "siege");
    if (detour) report.add("siege.times_cheaper", *detour / pressing.microsecondsEach());
    report.add("siege.crushed_percent", crushedShare(match.world()) * 100);

    // A wall falls or rises in the thick of the press each second.
    World& world = match.world();
    const Tile front = siegeFront(world.grid);
    const Structure wall = *world.structures.at(front);
    TimedRun building;
    for (int tick = 0; tick < timedTicks; ++tick) {
        const double change = threadSecondsOf([&] {
            if (tick % ticksPerSecond != 0) return;
            const Structure* const standing = world.structures.at(front);
            standing != nullptr ? removeStructure(world, standing->handle)
                                : void(placeStructure(world, wall.kind, front, wall.health));
        });
        building.step(match, pilots, threadSeconds);
        building.ticks.back() += change;
    }
    const double worst = *std::max_element(building.ticks.begin(), building.ticks.end());
    report.add("siege.walls_changing.worst_tick_in_means", worst / building.meanTick());
}

} // namespace

void benchHorde(Report& report, bool alone) {
    const MatchSetup setup = mixedHorde(hordeSize);
    std::optional<double> detour;
    if (!alone) {
        std::vector<Vec2> goals;
        for (const LevelObject& spawn : setup.level->objects) goals.push_back(spawn.position);
        detour = detourCrowdMicroseconds(setup.level->ground, hordeSize, goals, timedTicks);
        report.add("detour_crowd.per_agent_us", *detour);
    }

    Match match(setup);
    Pilots pilots(match);
    const TimedRun run = timeTicks(match, pilots, threadSeconds);
    run.describe(report, "horde");
    if (detour) report.add("horde.times_cheaper", *detour / run.microsecondsEach());
    benchSiege(report, detour);
}

void benchScale(Report& report) {
    const auto measure = [](int creatures, int threads) {
        MatchSetup setup = mixedHorde(creatures);
        setup.threads = threads;
        Match match(setup);
        Pilots pilots(match);
        TimedRun run = timeTicks(match, pilots, wallSeconds);
        return std::pair(std::move(run), match.hash());
    };
    // The small run is short enough for one hiccup to spoil it, so it counts as the middle one of three.
    std::array<double, 3> small{};
    for (double& seconds : small) seconds = measure(hordeSize, 1).first.seconds;
    std::sort(small.begin(), small.end());
    const auto [large, hash] = measure(10 * hordeSize, 1);
    large.describe(report, "scale");
    report.add("scale.cost_of_ten_times", large.seconds / small[1]);

    const auto [threaded, threadedHash] = measure(10 * hordeSize, 2);
    if (threadedHash != hash) throw std::runtime_error("two threads gave another hash than one");
    threaded.describe(report, "scale.two_threads");
    report.add("scale.two_threads.times_faster", large.seconds / threaded.seconds);

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    report.add("scale.peak_memory_mb", static_cast<double>(usage.ru_maxrss) / 1024);
}

} // namespace stockade
