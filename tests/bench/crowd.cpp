#include "server/ops/http_client.hpp"
#include "shared/net/queries/status_query.hpp"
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

Arguments flagsForHorde(const ScratchFolder& folder) {
    const MatchSetup horde = mixedHorde(hordeSize);
    Arguments flags{"--map=" + folder.write("horde.tmx", asTiledMap(*horde.level)).string(),
                    fmt::format("--allies={}", horde.computerPlayers),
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

struct Reading {
    Reading(TestServer& server, const Program& bots)
        : status(statusOf(server)), serverSeconds(processorSeconds(server)), botSeconds(processorSeconds(bots)),
          phases(phaseSeconds(server)) {}

    ServerStatus status;
    double time = wallSeconds();
    double serverSeconds;
    double botSeconds;
    std::map<std::string, double> phases;
};

/// True if the server held its rate, and every bot stayed on.
bool carry(Report& report, int count, int seconds) {
    const ScratchFolder folder;
    TestServer server(flagsForHorde(folder));
    const auto add = [&](std::string_view name, double value) {
        report.add(fmt::format("crowd.{}.{}", count, name), value);
    };

    const double started = wallSeconds();
    Program bots(
        {builtProgram("stockade-bot"), server.address(), fmt::format("--count={}", count), "--seconds=3600", "--json"});
    const auto allIn = [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
        return statusOf(server).players == count;
    };
    const bool mustered = eventually(allIn, longestMuster);
    add("joining_s", wallSeconds() - started);

    const Reading before(server, bots);
    std::this_thread::sleep_for(std::chrono::seconds(seconds));
    const Reading after(server, bots);
    bots.stop();
    const auto seen = nlohmann::json::parse(bots.output());

    const double time = after.time - before.time;
    const double ticks = after.status.tick - before.status.tick;
    const double lateShare = (after.status.lateTicks - before.status.lateTicks) / ticks;
    add("creatures", after.status.creatures);
    add("ticks_per_s", ticks / time);
    add("late_percent", 100 * lateShare);
    add("peak_memory_mb", peakMegabytes(server));
    add("server_cores", (after.serverSeconds - before.serverSeconds) / time);
    add("bot_cores", (after.botSeconds - before.botSeconds) / time);
    for (const auto& [phase, sum] : after.phases) {
        add("phase." + phase + "_us", (sum - before.phases.at(phase)) * 1e6 / ticks);
    }
    for (const char* key : {"joined", "lost", "rejoins", "snapshots_per_s", "bytes_in_per_s", "visible_mean"}) {
        add(key, seen.at(key));
    }
    return mustered && lateShare <= 0.01 && seen.at("lost") == 0 && seen.at("rejoins") == 0 &&
           seen.at("snapshots_per_s") >= 28;
}

} // namespace

void benchCrowd(Report& report, const CrowdOptions& options) {
    int carried = 0;
    for (const int count : options.bots) {
        if (!carry(report, count, options.seconds)) break;
        carried = count;
    }
    report.add("crowd.most_bots_carried", carried);
}

} // namespace stockade
