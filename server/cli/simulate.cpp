#include "server/cli/subcommands.hpp"
#include "server/cli/trace_file.hpp"
#include "server/host/matches/match_plan.hpp"
#include "server/match/pilots.hpp"
#include "shared/os/clock.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stockade {
namespace {

double toTenths(double value) { return std::round(value * 10) / 10; }

Fields summariseTimes(std::vector<float> microseconds) {
    if (microseconds.empty()) microseconds.push_back(0);
    std::ranges::sort(microseconds);
    const double total = std::accumulate(microseconds.begin(), microseconds.end(), 0.0);
    return {{"mean", toTenths(total / static_cast<double>(microseconds.size()))},
            {"p99", toTenths(microseconds[(microseconds.size() * 99 - 1) / 100])},
            {"max", toTenths(microseconds.back())}};
}

Rows describeNights(const Match& match) {
    Rows rows;
    for (const NightRecord& night : match.nights()) {
        Fields spawned;
        for (std::size_t row = 0; row < night.spawned.size(); ++row) {
            if (night.spawned[row] > 0) spawned.emplace_back(match.rules().kinds[row].name, night.spawned[row]);
        }
        rows.push_back({{"night", night.night},
                        {"downs", night.downs},
                        {"villagers_lost", night.villagersLost},
                        {"buildings_lost", night.buildingsLost},
                        {"walls_lost", night.wallsLost},
                        {"centre_health", toTenths(night.centreHealth)},
                        {"spawned", std::move(spawned)}});
    }
    return rows;
}

void printScriptNotes(Match& match) {
    for (const ScriptNote& note : match.takeScriptNotes()) {
        const bool failed = note.level == ScriptNote::Level::Error;
        fmt::print(stderr, "{}: {}\n", failed ? "script failed" : "script", note.line());
    }
}

} // namespace

int simulate(MatchChoice choice, const SimulateOptions& options) {
    choice.allies += options.players;
    if (choice.allies > maxPlayers) {
        throw BadInput(fmt::format("--players and --allies come to {}; a match seats {}", choice.allies, maxPlayers));
    }
    choice.seed = choice.seed.value_or(1);
    const MatchPlan plan = planMatch(choice);
    Match match = makeMatch(plan);
    Pilots pilots(match);
    for (const std::string& warning : plan.warnings) fmt::print(stderr, "{}", asReport({{"warning", warning}}));
    std::optional<TraceFile> trace;
    if (options.trace) trace.emplace(*options.trace);

    std::vector<float> microseconds;
    double creatures = 0;
    int ticks = 0;
    while (ticks < options.ticks && match.standing().outcome == Outcome::Running) {
        const Instant began = Instant::clock::now();
        match.step(pilots.play(match));
        microseconds.push_back(std::chrono::duration<float, std::micro>(Instant::clock::now() - began).count());
        creatures += match.creatures();
        printScriptNotes(match);
        if (++ticks % options.traceEvery == 0 && trace) trace->write(match);
    }
    if (trace) trace->finish();

    const Standing& standing = match.standing();
    printResult({{"ticks", ticks},
                 {"hash", fmt::format("{:016x}", match.hash())},
                 {"outcome", nameOf(standing.outcome)},
                 {"night", standing.night},
                 {"wood", standing.wood},
                 {"creatures_mean", ticks > 0 ? creatures / ticks : match.creatures()},
                 {"tick_us", summariseTimes(std::move(microseconds))},
                 {"nights", describeNights(match)}},
                options.json);
    return 0;
}

} // namespace stockade
