#pragma once

#include "tests/bench/report.hpp"

#include <filesystem>
#include <optional>

// One function for each subcommand, each in the file of its name. They throw BadInput for a bad file, and
// std::runtime_error if what they timed gave a wrong answer.
namespace stockade {

/// Runs every query of a Moving AI scenario, and prints the lengths and the time.
void runPaths(const std::filesystem::path& map, const std::filesystem::path& scenario, bool json);

/// Path search beside Boost.Graph's A*, on each NAME.map with a NAME.map.scen in a folder, or on generated maps.
void benchSearch(Report& report, const std::optional<std::filesystem::path>& folder);
void benchFields(Report& report);
/// All that a client does for a frame, from snapshots to triangles. Only in a build with the window.
void benchFrame(Report& report);
/// Reading and checking Tiled maps of growing area.
void benchMapLoading(Report& report);
/// The mixed horde and a siege, of 10,000 each, beside DetourCrowd unless `alone`.
void benchHorde(Report& report, bool alone);
/// The mixed horde of 100,000, on one thread and on two, by the wall clock. In horde.cpp.
void benchScale(Report& report);
/// 990 players, and 500 giants, each against a tenth as many.
void benchGrowth(Report& report);
/// A tick of 2,000 creatures that think in Lua, beside the stalker in C++.
void benchScripts(Report& report);
/// The processor time of both ends of 256 connections on loopback, beside bare ENet at the same rates.
void benchTransport(Report& report);
/// A real hub, with 10,000 servers and 200 relayed players on loopback.
void benchHub(Report& report);

struct CrowdOptions {
    int lightBots = 984;
    int fullBots = 16;
    int threads = 2;
    int seconds = 30;
};

/// A real server with the mixed horde and real bots, which then come back after a restart.
void benchCrowd(Report& report, const CrowdOptions& options);
/// The server's cost of snapshots, without the transport's.
void benchReplication(Report& report);

struct BalanceOptions {
    int seeds = 4; ///< On each map.
    std::uint64_t firstSeed = 1;
    std::vector<std::string> maps{"greenvale", "riverford", "highpass"};
    std::vector<std::string> teams;     ///< With none, all of them.
    std::vector<std::string> faculties; ///< The same.
    std::vector<std::string> cards;     ///< The same, of upgrades and roles.
    std::optional<std::filesystem::path> rules;
    int startNight = 1;
    bool diary = false; ///< A line on standard error for each night.
};

/// These play whole matches of survival with computer players.
void benchBalance(Report& report, const BalanceOptions& options);
void benchMinds(Report& report, const BalanceOptions& options);
/// Tries each thing that can be built against each sort of attack.
void benchFort(Report& report, const BalanceOptions& options);
/// The same for each weapon, card and role, in the hands of pilots.
void benchCards(Report& report, const BalanceOptions& options);

} // namespace stockade
