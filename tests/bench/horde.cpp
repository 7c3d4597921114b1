#include "server/match/pilots.hpp"
#include "server/sim/spawning.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/detour_crowd.hpp"
#include "tests/bench/horde_scenes.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <tuple>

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
    // The three take turns, so that whatever else the machine is doing weighs on all alike.
    constexpr std::size_t runs = 5;
    std::array<double, runs> growths{};
    std::array<double, runs> speedUps{};
    std::array<TimedRun, runs> alone;
    std::array<TimedRun, runs> threaded;
    for (std::size_t run = 0; run < runs; ++run) {
        const double small = measure(hordeSize, 1).first.seconds;
        std::uint64_t hash = 0;
        std::uint64_t threadedHash = 0;
        std::tie(alone[run], hash) = measure(10 * hordeSize, 1);
        std::tie(threaded[run], threadedHash) = measure(10 * hordeSize, 2);
        if (threadedHash != hash) throw std::runtime_error("two threads gave another hash than one");
        growths[run] = alone[run].seconds / small;
        speedUps[run] = alone[run].seconds / threaded[run].seconds;
    }
    std::ranges::sort(alone, {}, &TimedRun::seconds);
    std::ranges::sort(threaded, {}, &TimedRun::seconds);
    alone[runs / 2].describe(report, "scale");
    threaded[runs / 2].describe(report, "scale.two_threads");
    const double milliseconds = threaded[runs / 2].meanTick() * 1e3;
    report.addJudged("scale.two_threads.tick_ms", milliseconds, milliseconds <= 8);
    report.addJudged("scale.two_threads.times_faster", medianOf(speedUps), medianOf(speedUps) >= 1.7);
    report.addJudged("scale.cost_of_ten_times", medianOf(growths), medianOf(growths) <= 13);

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    report.add("scale.peak_memory_mb", static_cast<double>(usage.ru_maxrss) / 1024);
}

} // namespace stockade
