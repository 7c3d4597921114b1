#include "server/cli/check_map.hpp"
#include "server/cli/check_mod.hpp"
#include "server/cli/generate_map.hpp"
#include "server/cli/setting_table.hpp"
#include "server/cli/subcommands.hpp"
#include "server/script/watchdog.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/huge_pages.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/program.hpp"
#include "shared/os/version.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ctime>

namespace stockade {
namespace {

constexpr int maxSimulatedTicks = 24 * 60 * 60 * ticksPerSecond;

/// What the command line holds. Flags only collect text here; the setting table judges it.
struct CommandLine {
    std::optional<std::filesystem::path> config;
    FlagValues flags;
    LayerFlags layers;
    bool json = false;
    bool attached = false;
    std::optional<std::string> address;
    std::vector<std::string> adminWords;
    HubLimits hubLimits;
    SimulateOptions simulate;
    CheckMapOptions checkMap;
    GenerateMapOptions generateMap;
    std::string modToCheck;
};

void addPath(CLI::App& app, const std::string& name, std::optional<std::filesystem::path>& path, const char* help) {
    app.add_option_function<std::string>(
           name, [&path](const std::string& text) { path = expandHome(text); }, help)
        ->type_name("FILE");
}

void addCount(CLI::App& app, const std::string& name, int& count, int least, int most, const char* help) {
    const auto take = [=, &count](const std::string& text) {
        try {
            count = numberBetween(least, most, text);
        } catch (const BadInput& fault) {
            throw CLI::ValidationError(name, fault.what());
        }
    };
    app.add_option_function<std::string>(name, take, help)->type_name("N");
}

void addSetting(CLI::App& app, CommandLine& line, const Setting& setting) {
    const auto take = [&](const CLI::results_t& values) {
        if (setting.type == Setting::Type::Layers) {
            line.layers.emplace_back(&setting, values.back());
        } else {
            line.flags[setting.name] = fmt::to_string(fmt::join(values, ","));
        }
        return true;
    };
    CLI::Option* option = app.add_option(fmt::format("--{}", setting.name), take, std::string(setting.help));
    option->type_name(std::string(setting.valueName));
    if (setting.type == Setting::Type::Switch) option->expected(0);
    if (setting.isList()) option->take_all();
    if (setting.type == Setting::Type::Layers) option->trigger_on_parse();
}

void addSettings(CLI::App& app, CommandLine& line, Setting::Topic topic) {
    for (const Setting& setting : settingTable()) {
        if (setting.topic == topic) addSetting(app, line, setting);
    }
}

void addSeed(CLI::App& app, CommandLine& line, const char* help) {
    for (const Setting& setting : settingTable()) {
        if (setting.name == "seed") addSetting(app, line, setting);
    }
    app.get_option("--seed")->description(help);
}

CLI::App& addSubcommand(CLI::App& app, CommandLine& line, const char* name, const char* help) {
    CLI::App& subcommand = *app.add_subcommand(name, help);
    subcommand.footer("");
    subcommand.add_flag("--json", line.json, "Print one JSON object");
    addPath(subcommand, "--config", line.config, "The server's settings");
    return subcommand;
}

void describeHubSubcommands(CLI::App& app, CommandLine& line) {
    CLI::App& hub = *app.add_subcommand("hub", "Run a hub, which gets players through routers and lists servers");
    hub.footer("An IPv6 /64 counts as one address.");
    addPath(hub, "--config", line.config, "TOML, with bind, port, http and log_format");
    for (const Setting& setting : settingTable()) {
        const std::string_view name = setting.name;
        if (name == "bind" || name == "port" || name == "http" || name == "log-format") addSetting(hub, line, setting);
    }
    hub.get_option("--port")->description("The UDP port; 0 takes a free one (default: 7770)");
    hub.get_option("--http")->description("Serve /healthz and /metrics");
    HubLimits& limits = line.hubLimits;
    addCount(hub, "--max-servers", limits.servers, 1, 100'000, "Registered at once (default: 20000)");
    addCount(hub, "--max-relays", limits.relays, 0, 100'000, "Open at once; 0 relays nobody (default: 1000)");
    addCount(hub, "--max-per-address", limits.perAddress, 1, 100'000, "Servers, and also relays (default: 64)");
    addCount(hub, "--max-total-rate", limits.kilobits, 100, 8'000'000, "To send, in kbit/s (default: 200000)");

    CLI::App& servers = addSubcommand(app, line, "servers", "List a hub's public servers");
    servers
        .add_option_function<std::string>(
            "HUB", [&line](const std::string& text) { line.address = text; }, "HOST[:PORT]")
        ->required();
}

void describeLedger(CLI::App& app, CommandLine& line) {
    CLI::App& ledger = *app.add_subcommand("ledger", "Run a ledger, which keeps the records and bans of a fleet");
    ledger.footer("With its --data-dir, `admin help` lists the commands that it takes.");
    addPath(ledger, "--config", line.config, "TOML, with these flags as keys");
    constexpr std::string_view used[] = {"bind", "port", "key-file", "data-dir", "ledger-password-file", "log-format"};
    for (const Setting& setting : settingTable()) {
        if (std::ranges::count(used, setting.name) > 0) addSetting(ledger, line, setting);
    }
    ledger.get_option("--port")->description("The UDP port; 0 takes a free one (default: 7771)");
    ledger.get_option("--key-file")->description("The fleet's key, made if missing (default: in the data folder)");
}

void describeSubcommands(CLI::App& app, CommandLine& line) {
    CLI::App& status = addSubcommand(app, line, "status", "Ask a server how it stands, over the game port");
    status.add_option_function<std::string>(
        "ADDRESS", [&line](const std::string& text) { line.address = text; },
        "HOST[:PORT][#FINGERPRINT], or an invite (default: the one in the settings)");

    CLI::App& admin = addSubcommand(app, line, "admin", "Command the server that owns the data folder");
    admin.footer("COMMAND is players, say, kick, ban, map, stop and more; 'help' lists them.");
    addSettings(admin, line, Setting::Topic::Folder);

    addSettings(addSubcommand(app, line, "saved", "Describe the saved match"), line, Setting::Topic::Folder);

    CLI::App& simulate = addSubcommand(app, line, "simulate", "Run a match with no network, as fast as it can");
    addCount(simulate, "--ticks", line.simulate.ticks, 0, maxSimulatedTicks, "At most so many (default: 3600)");
    addCount(simulate, "--players", line.simulate.players, 0, maxPlayers, "Computer players (default: 0)");
    addPath(simulate, "--trace", line.simulate.trace, "Write where everything is, as lines of JSON");
    addCount(simulate, "--trace-every", line.simulate.traceEvery, 1, maxSimulatedTicks, "Ticks between lines");
    addSettings(simulate, line, Setting::Topic::Match);

    CLI::App& check = addSubcommand(app, line, "check-map", "Read a map, and say what would spoil a match on it");
    check.add_option("MAP", line.checkMap.map, "A shipped map, a Tiled map, or generated[:LAND]")->required();
    addPath(check, "--preview", line.checkMap.preview, "Draw the map to a .png or .svg");
    for (const Setting& setting : settingTable()) {
        if (setting.type == Setting::Type::Layers || setting.name == "mode") addSetting(check, line, setting);
    }

    CLI::App& checkMod = addSubcommand(app, line, "check-mod", "Read a mod, try its scripts, and name each fault");
    checkMod.add_option("FOLDER", line.modToCheck, "The mod's folder")->required();
    for (const Setting& setting : settingTable()) {
        if (setting.type == Setting::Type::Layers) addSetting(checkMod, line, setting);
    }
    addSeed(check, line, "Of a generated map (default: 1)");
}

void describeGenerateMap(CLI::App& app, CommandLine& line) {
    GenerateMapOptions& options = line.generateMap;
    CLI::App& generate = addSubcommand(app, line, "generate-map", "Write a generated map, for Tiled or --map");
    addPath(generate, "FILE", options.file, "To write, ending in .tmx");
    generate.get_option("FILE")->required()->type_name("");
    addSeed(generate, line, "The same seed gives the same map");
    generate.add_option("--land", options.land, "forest, river, pass or marsh (default: the seed's)")
        ->type_name("NAME");
    addCount(generate, "--size", options.side, mapgen::minSide, mapgen::maxSide,
             "Tiles a side, 64 to 256 (default: 128)");
}

/// Takes the words of an admin's command out of the arguments. CLI11 would read `-hank-` as a call for help, a name in
/// square brackets as a list, and `++` as the end of the subcommand.
std::vector<std::string> takeAdminWords(const CLI::App& app, std::vector<std::string>& arguments) {
    const auto takesValue = [](const CLI::Option* flag) {
        return flag != nullptr && flag->get_items_expected_min() > 0;
    };
    auto at = arguments.begin();
    while (at != arguments.end() && at->starts_with('-')) {
        at += takesValue(app.get_option_no_throw(*at)) && at + 1 != arguments.end() ? 2 : 1;
    }
    if (at == arguments.end() || *at != "admin") return {};
    const CLI::App& admin = *app.get_subcommand("admin");
    std::vector<std::string> flags(arguments.begin(), ++at);
    std::vector<std::string> words;
    for (; at != arguments.end() && *at != "--"; ++at) {
        const CLI::Option* flag =
            at->starts_with('-') ? admin.get_option_no_throw(at->substr(0, at->find('='))) : nullptr;
        if (flag != nullptr && (flag != admin.get_help_ptr() || words.empty())) {
            flags.push_back(*at);
            if (takesValue(admin.get_option_no_throw(*at)) && at + 1 != arguments.end()) flags.push_back(*++at);
        } else if (at->starts_with("--")) {
            throw BadInput(
                fmt::format("admin: {} is no flag here; put -- before it if it is part of the command", *at));
        } else {
            words.push_back(*at);
        }
    }
    if (at != arguments.end()) words.insert(words.end(), at + 1, arguments.end());
    arguments = std::move(flags);
    return words;
}

int dispatch(const CLI::App& app, CommandLine& line) {
    const auto readSettings = [&line] {
        return line.attached ? settingsOfAttached(line.flags, line.layers)
                             : gatherSettings(line.config, line.flags, line.layers);
    };
    if (app.get_subcommands().empty()) return serve(readSettings, line.attached);
    const Settings settings = readSettings();
    if (app.got_subcommand("status")) return showStatus(settings, line.address, line.json);
    if (app.got_subcommand("hub")) return runHub(settings, line.hubLimits);
    if (app.got_subcommand("ledger")) return runLedger(settings);
    if (app.got_subcommand("servers")) return showServers(*line.address, line.json);
    if (app.got_subcommand("admin")) return administer(settings, line.adminWords, line.json);
    if (app.got_subcommand("saved")) return showSaved(settings, line.json);
    if (app.got_subcommand("simulate")) {
        line.simulate.json = line.json;
        return simulate(settings.match, line.simulate);
    }
    if (app.got_subcommand("check-mod")) {
        return checkMod(pathText(expandHome(line.modToCheck)), settings.match.layers, line.json);
    }
    if (app.got_subcommand("generate-map")) {
        line.generateMap.seed = settings.match.seed;
        line.generateMap.json = line.json;
        return writeGeneratedMap(line.generateMap);
    }
    line.checkMap.seed = settings.match.seed.value_or(line.checkMap.seed);
    line.checkMap.map = pathText(expandHome(line.checkMap.map));
    line.checkMap.layers = settings.match.layers;
    line.checkMap.mode = settings.match.mode;
    line.checkMap.json = line.json;
    return checkMap(line.checkMap);
}

/// Runs only while the program has a processor, so that a crowded machine does not make scripts seem slow. On Windows,
/// where std::clock is the wall's, it always runs. That clock is costly, and is read at most once a millisecond.
std::int64_t busyMicroseconds() {
    static auto lastWall = std::chrono::steady_clock::now();
    static std::clock_t lastUsed = std::clock();
    static std::int64_t busy = 0;
    const auto wall = std::chrono::steady_clock::now();
    const std::int64_t passed = (wall - lastWall) / std::chrono::microseconds(1);
    if (passed < 1000) return busy;
    const std::clock_t used = std::clock(); // Of all threads. Negative once it has overflowed.
    busy += used < 0 ? passed
                     : std::min<std::int64_t>(passed, std::int64_t{1'000'000} * (used - lastUsed) / CLOCKS_PER_SEC);
    lastWall = wall;
    lastUsed = used;
    return busy;
}

int runCommandLine(std::vector<std::string> arguments) {
    ScriptWatchdog::useClock(busyMicroseconds);
    CommandLine line;
    CLI::App app("Stockade's server. With no subcommand it hosts matches.", "stockade-server");
    app.footer("Flags beat variables (STOCKADE_MAX_PLAYERS), which beat the file's keys (max_players).");
    app.option_defaults()->take_last();
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", fmt::format("stockade-server {}", version()));
    addPath(app, "--config", line.config, "TOML, with these flags as keys");
    for (const Setting& setting : settingTable()) addSetting(app, line, setting);
    app.add_flag("--attached", line.attached, "For a program that hosts a game: report to it, and stop with it");
    describeSubcommands(app, line);
    describeGenerateMap(app, line);
    describeHubSubcommands(app, line);
    describeLedger(app, line);
    line.adminWords = takeAdminWords(app, arguments);
    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    return dispatch(app, line);
}

} // namespace
} // namespace stockade

int main(int argc, char** argv) {
    stockade::preferHugePages();
    return stockade::runProgram("stockade-server", argc, argv, stockade::runCommandLine);
}
