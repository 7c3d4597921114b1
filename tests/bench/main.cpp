#include "shared/os/huge_pages.hpp"
#include "shared/os/version.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/bench/benchmarks.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace stockade {
namespace {

struct Benchmark {
    const char* name;
    const char* about;
    std::function<void(Report&)> run;
};

void addCrowdOptions(CLI::App& command, CrowdOptions& crowd) {
    command.add_option("--light", crowd.lightBots, "Light bots")->check(CLI::Range(1, 999));
    command.add_option("--full", crowd.fullBots, "Full bots")->check(CLI::Range(1, 999));
    command.add_option("--threads", crowd.threads, "The server's")->check(CLI::Range(1, 64));
    command.add_option("--seconds", crowd.seconds, "To time it for")->check(CLI::Range(1, 1800));
}

void addTrialsOfPlay(CLI::App& app, BalanceOptions& trial) {
    CLI::App* const balance = app.add_subcommand("balance", "Whole matches of survival; fails if a target is missed");
    CLI::App* const minds = app.add_subcommand(
        "minds", "Nights with and without each of the creatures' faculties; fails if one changes nothing");
    CLI::App* const fort =
        app.add_subcommand("fort", "Each building against each attack; fails if one is useless or always best");
    CLI::App* const cards = app.add_subcommand("cards", "The same for each weapon, card and role");
    for (CLI::App* const command : {balance, minds, fort, cards}) {
        command->add_option("--seeds", trial.seeds, "Matches for each team on each map")->check(CLI::Range(1, 1000));
        command->add_option("--first-seed", trial.firstSeed, "The seed to count up from");
        command->add_option("--rules", trial.rules, "A rules file to try");
    }
    for (CLI::App* const command : {balance, minds}) {
        command->add_option("--map", trial.maps, "In place of greenvale, riverford and highpass");
        command->add_flag("--diary", trial.diary, "Describe each night on standard error");
    }
    balance->add_option("--start-night", trial.startNight, "The night to start at")->check(CLI::Range(1, 100));
    balance->add_option("--team", trial.teams, "Only these, such as undefended, one_easy, eight_hard or four_no_walls");
    minds->add_option("--without", trial.faculties, "Only these: cones, fleeing, dodging, scouting, panic");
    cards->add_option("--only", trial.cards, "The upgrades and roles to try");
}

/// Does nothing if the command is not one of those.
void runTrialOfPlay(const CLI::App& command, BalanceOptions trial, Report& report) {
    const std::string& name = command.get_name();
    // Short matches need more seeds, and can afford them.
    if (name == "minds" && command.count("--seeds") == 0) trial.seeds = 32;
    if (name == "cards" && command.count("--seeds") == 0) trial.seeds = 48;
    if (name == "balance") benchBalance(report, trial);
    if (name == "minds") benchMinds(report, trial);
    if (name == "fort") benchFort(report, trial);
    if (name == "cards") benchCards(report, trial);
}

int runBench(int argc, char** argv) {
    CLI::App app("Measures Stockade, each part beside its peer.", "stockade-bench");
    app.set_version_flag("--version", std::string("stockade-bench ") + version());
    app.require_subcommand(1);
    app.fallthrough();
    bool json = false;
    app.add_flag("--json", json, "Print one JSON object");

    std::optional<std::filesystem::path> maps;
    bool alone = false;
    CrowdOptions crowd;
    const std::vector<Benchmark> benchmarks{
        {"search", "Path search beside Boost.Graph's A*", [&](Report& report) { benchSearch(report, maps); }},
        {"fields", "Building flow fields, and repairing walk maps", benchFields},
        {"maps", "Reading and checking Tiled maps of growing area", benchMapLoading},
        {"horde", "10,000 creatures, scattered and in a siege, beside DetourCrowd",
         [&](Report& report) { benchHorde(report, alone); }},
        {"scale", "100,000 creatures, on one thread and on two", benchScale},
        {"growth", "Ten times the players, and ten times the giants; fails if one costs over 13 times as much",
         benchGrowth},
        {"scripts", "2,000 creatures that think in Lua; fails if a tick takes over 4 ms", benchScripts},
        {"crowd", "A real server with 10,000 creatures and 1,000 bots; fails if a target is missed",
         [&](Report& report) { benchCrowd(report, crowd); }},
        {"replication", "Snapshots of the mixed horde, for 16 players and for 256", benchReplication},
        {"transport", "256 sealed connections beside bare ENet", benchTransport},
        {"hub", "A real hub with 10,000 servers and 200 relayed players", benchHub},
#ifdef STOCKADE_CLIENT
        {"frame", "Preparing a frame with 2,000 units in view", benchFrame},
#endif
    };
    CLI::App* const all =
        app.add_subcommand("all", "Run every benchmark but `paths`, `balance`, `minds`, `fort` and `cards`");
    for (const Benchmark& benchmark : benchmarks) app.add_subcommand(benchmark.name, benchmark.about);
    for (CLI::App* const command : {all, app.get_subcommand("search")}) {
        command->add_option("--maps", maps, "A folder of Moving AI maps and scenarios, in place of generated ones");
    }
    app.get_subcommand("horde")->add_flag("--alone", alone, "Leave out DetourCrowd, which takes most of the time");
    addCrowdOptions(*app.get_subcommand("crowd"), crowd);

    std::filesystem::path map;
    std::filesystem::path scenario;
    CLI::App* const paths = app.add_subcommand("paths", "Run every query of a Moving AI scenario");
    paths->add_option("MAP", map, "A .map file")->required();
    paths->add_option("SCEN", scenario, "Its .scen file")->required();

    BalanceOptions trial;
    addTrialsOfPlay(app, trial);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    if (paths->parsed()) {
        runPaths(map, scenario, json);
        return 0;
    }
    Report report(json);
    for (const Benchmark& benchmark : benchmarks) {
        if (all->parsed() || app.got_subcommand(benchmark.name)) benchmark.run(report);
    }
    runTrialOfPlay(*app.get_subcommands().front(), trial, report);
    report.finish();
    return report.allOnTarget() ? 0 : 1;
}

} // namespace
} // namespace stockade

int main(int argc, char** argv) {
    stockade::preferHugePages();
    try {
        return stockade::runBench(argc, argv);
    } catch (const std::exception& error) {
        fmt::print(stderr, "stockade-bench: {}\n", error.what());
        return dynamic_cast<const stockade::BadInput*>(&error) != nullptr ? 2 : 1;
    }
}
