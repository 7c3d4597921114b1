#include "server/ops/http_client.hpp"
#include "shared/net/queries/status_query.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/horde_scenes.hpp"
#include "tests/bench/process_usage.hpp"
#include "tests/e2e/harness/test_server.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>
#include <thread>

namespace stockade {
namespace {

constexpr int hordeSize = 10'000;
constexpr std::chrono::seconds longestMuster{120};
/// For the last to join to load the match, and get a snapshot.
constexpr std::chrono::seconds settling{3};

/// Of a level that has only grass, rock and objects.
std::string asTiledMap(const Level& level) {
    std::string tiles;
    for (int y = 0; y < level.ground.height(); ++y) {
        for (int x = 0; x < level.ground.width(); ++x)
            tiles += level.ground.terrain({x, y}) == Terrain::Rock ? "1," : "0,";
    }
    tiles.pop_back();
    std::string objects;
    for (const LevelObject& object : level.objects) {
        objects +=
            fmt::format(R"(<object type="{}" x="{}" y="{}"/>)", object.kind, object.position.x, object.position.y);
    }
    return fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="rock" tilewidth="32" tileheight="32" tilecount="1"/>
        <layer name="walls" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer>
        <objectgroup>{3}</objectgroup></map>)",
                       level.ground.width(), level.ground.height(), tiles, objects);
}

Arguments flagsForHorde(const ScratchFolder& folder, int threads) {
    const MatchSetup horde = mixedHorde(hordeSize);
    Arguments flags{"--map=" + folder.write("horde.tmx", asTiledMap(*horde.level)).string(),
                    fmt::format("--threads={}", threads), "--data-dir=" + (folder / "data").string(),
                    // Or a fifth of the horde would be dead at any moment.
                    "--rules=" + folder.write("rules.toml", "hunt.monster_return_seconds = 0").string(), "--mode=hunt",
                    "--seed=1", "--max-players=1000", "--http=127.0.0.1:0"};
    for (const ExtraSpawn& spawn : horde.spawns) flags.push_back(fmt::format("--spawn={}={}", spawn.kind, spawn.count));
    return flags;
}

/// The seconds that the server has spent in each phase of its ticks.
std::map<std::string, double> phaseSeconds(TestServer& server) {
    const std::string serving = server.waitForLine("serving http");
    HttpClient http(static_cast<std::uint16_t>(std::stoi(serving.substr(serving.rfind(':') + 1))));
    std::istringstream lines(http.get("/metrics").value().body);
    constexpr std::string_view opening = "stockade_tick_seconds_sum{phase=\"";
    std::map<std::string, double> seconds;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(opening)) continue;
        seconds[line.substr(opening.size(), line.rfind('"') - opening.size())] =
            std::stod(line.substr(line.rfind(' ')));
    }
    return seconds;
}

ServerStatus statusOf(const TestServer& server) { return queryStatus(parseServerAddress(server.address())).status; }

/// The seconds until the server has so many players. It gives up after longestMuster.
double secondsToMuster(const TestServer& server, int players) {
    const double started = wallSeconds();
    const auto allIn = [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        return statusOf(server).players == players;
    };
    if (!eventually(allIn, longestMuster)) throw std::runtime_error("the bots do not all get in");
    return wallSeconds() - started;
}

/// A process of light bots, and one of full ones.
struct Crowd {
    Crowd(const TestServer& server, const CrowdOptions& options)
        : light(joined(command(server, options.lightBots), {"--light", "--name=Light"})),
          full(command(server, options.fullBots)) {}

    static Arguments command(const TestServer& server, int count) {
        return {builtProgram("stockade-bot"), server.address(), fmt::format("--count={}", count), "--seconds=3600",
                "--json"};
    }

    Program light;
    Program full;
};

nlohmann::json finalFigures(Program& bots) {
    bots.stop();
    return nlohmann::json::parse(bots.output());
}

struct Reading {
    Reading(TestServer& server, const Crowd& crowd)
        : status(statusOf(server)), serverSeconds(processorSeconds(server)),
          lightSeconds(processorSeconds(crowd.light)), fullSeconds(processorSeconds(crowd.full)),
          phases(phaseSeconds(server)) {}

    ServerStatus status;
    double time = wallSeconds();
    double serverSeconds;
    double lightSeconds;
    double fullSeconds;
    std::map<std::string, double> phases;
};

void describeServer(Report& report, const Reading& before, const Reading& after) {
    const double time = after.time - before.time;
    const double ticks = after.status.tick - before.status.tick;
    const double latePercent = 100 * (after.status.lateTicks - before.status.lateTicks) / ticks;
    report.add("crowd.creatures", after.status.creatures);
    report.addJudged("crowd.ticks_per_s", ticks / time, ticks / time >= 59);
    report.addJudged("crowd.late_percent", latePercent, latePercent <= 2);
    report.add("crowd.server_cores", (after.serverSeconds - before.serverSeconds) / time);
    report.add("crowd.light.cores", (after.lightSeconds - before.lightSeconds) / time);
    report.add("crowd.full.cores", (after.fullSeconds - before.fullSeconds) / time);
    for (const auto& [phase, sum] : after.phases) {
        report.add("crowd.phase." + phase + "_us", (sum - before.phases.at(phase)) * 1e6 / ticks);
    }
}

void describeBots(Report& report, const nlohmann::json& light, const nlohmann::json& full) {
    for (const auto& [name, seen] : {std::pair("crowd.light.", &light), std::pair("crowd.full.", &full)}) {
        for (const char* key : {"lost", "rejoins"})
            report.addJudged(std::string(name) + key, seen->at(key), seen->at(key) == 0);
        const double rate = seen->at("snapshots_per_s");
        report.addJudged(std::string(name) + "snapshots_per_s", rate, rate >= 20);
        for (const char* key : {"bytes_in_per_s", "damage_dealt"}) report.add(std::string(name) + key, seen->at(key));
    }
    for (const char* key : {"visible_mean", "interpolation_ms", "staleness_ms_p99", "round_trip_ms_p99"})
        report.add(std::string("crowd.full.") + key, full.at(key));
    const double extrapolated = 100 * full.at("extrapolated_share").get<double>();
    report.addJudged("crowd.full.extrapolated_percent", extrapolated, extrapolated <= 2);
}

void timePlay(Report& report, const CrowdOptions& options) {
    const ScratchFolder folder;
    TestServer server(flagsForHorde(folder, options.threads));
    Crowd crowd(server, options);
    const double joining = secondsToMuster(server, options.lightBots + options.fullBots);
    report.addJudged("crowd.joining_s", joining, joining <= 20);

    const Reading before(server, crowd);
    std::this_thread::sleep_for(std::chrono::seconds(options.seconds));
    describeServer(report, before, Reading(server, crowd));
    const double megabytes = peakMegabytes(server);
    report.addJudged("crowd.peak_memory_mb", megabytes, megabytes <= 256);
    const nlohmann::json full = finalFigures(crowd.full);
    describeBots(report, finalFigures(crowd.light), full);
}

/// The server is stopped by a signal, and another process resumes its match on the same port.
void timeRestart(Report& report, const CrowdOptions& options) {
    const int players = options.lightBots + options.fullBots;
    const ScratchFolder folder;
    const Arguments flags = flagsForHorde(folder, options.threads);
    TestServer first(flags);
    Crowd crowd(first, options);
    secondsToMuster(first, players);
    std::this_thread::sleep_for(settling);
    if (first.stop() != 0) throw std::runtime_error("the server did not stop cleanly");

    const TestServer second(joined(flags, {fmt::format("--port={}", first.port())}));
    const double returning = secondsToMuster(second, players);
    report.addJudged("crowd.restart.returning_s", returning, returning <= 20);
    std::this_thread::sleep_for(settling);
    report.add("crowd.restart.peak_memory_mb", peakMegabytes(second));
    int kept = 0;
    for (Program* bots : {&crowd.full, &crowd.light}) kept += finalFigures(*bots).at("characters_kept").get<int>();
    report.addJudged("crowd.restart.characters_kept", kept, kept == players);
}

} // namespace

void benchCrowd(Report& report, const CrowdOptions& options) {
    if (options.lightBots + options.fullBots > maxPlayers)
        throw BadInput(fmt::format("a match seats {} players", maxPlayers));
    timePlay(report, options);
    timeRestart(report, options);
}

} // namespace stockade
