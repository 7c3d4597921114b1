#include "client/app/launch.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/program.hpp"
#include "shared/os/version.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace stockade {
namespace {

struct WindowFlags {
    Launch launch;
    ui::PlayRequest play;
    bool solo = false;
    bool fresh = false;
    std::vector<const CLI::Option*> choices; ///< The flags that describe a solo match.
    std::optional<std::string> address;
    std::optional<std::string> replay;
    std::string password;
    bool spectate = false;
};

/// Adds a flag whose text is parsed by `named`. Text that it cannot parse throws BadInput.
template <class Value, class Named>
CLI::Option* addNamed(CLI::App& app, const char* flag, Value& value, Named named, const std::string& expected) {
    const auto take = [=, &value](const std::string& text) {
        const auto found = named(text);
        if (!found) throw BadInput(fmt::format("{}: expected {}, not \"{}\"", flag, expected, text));
        value = *found; // NOLINT(bugprone-optional-value-conversion): only some values are optional.
    };
    return app.add_option_function<std::string>(flag, take, expected);
}

std::optional<std::uint64_t> seedNamed(std::string_view text) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), seed);
    return error == std::errc() && end == text.end() ? std::optional(seed) : std::nullopt;
}

void describeFlags(CLI::App& app, WindowFlags& flags) {
    app.set_version_flag("--version", std::string("stockade ") + version());
    app.option_defaults()->take_last();
    auto* address = app.add_option("address", flags.address,
                                   "Join an invite, CODE@HUB; or HOST[:PORT], with an optional #FINGERPRINT");
    auto* solo =
        app.add_flag("--solo", flags.solo, "Play alone: continue the saved match, or start one")->excludes(address);
    MatchOptions& choice = flags.play.choice;
    for (CLI::Option* option :
         {app.add_option("--map", choice.map, "A shipped map, a Tiled map, or generated[:LAND]")
              ->type_name("NAME_OR_FILE"),
          addNamed(app, "--mode", choice.mode, modeNamed, "survival, hunt or versus")->type_name("MODE"),
          addNamed(app, "--difficulty", choice.difficulty, difficultyNamed, "easy, normal or hard")->type_name("LEVEL"),
          app.add_option("--rules", flags.play.rules, "TOML whose keys override the default rules")->type_name("FILE"),
          app.add_option("--mod", flags.play.mods, "A mod, in place of those switched on in the menu; repeatable")
              ->type_name("FOLDER")
              ->allow_extra_args(false)
              ->take_all(),
          app.add_option("--mutator", choice.mutators, "Trade difficulty for score; repeatable")
              ->type_name("NAME")
              ->allow_extra_args(false)
              ->take_all(),
          addNamed(app, "--seed", flags.play.seed, seedNamed, "a whole number from 0")->type_name("N"),
          app.add_option("--allies", choice.allies, "Computer players")->type_name("N")}) {
        option->needs(solo)->group("With --solo");
        flags.choices.push_back(option);
    }
    app.add_flag("--fresh", flags.fresh, "Start a new match, and keep the saved ones")
        ->needs(solo)
        ->group("With --solo");
    Launch& launch = flags.launch;
    app.add_option("--name", launch.name, "Your name, for this run");
    app.add_option("--hub", launch.hub, "The hub of the Host and Join pages, for this run")->type_name("HOST[:PORT]");
    app.add_option("--password", flags.password, "The server's password");
    auto* spectate = app.add_flag("--spectate", flags.spectate, "Watch, without a character");
    auto* record = app.add_option("--record", launch.record, "Record the match to this file")->type_name("FILE");
    app.add_option("--replay", flags.replay, "Play a recording")
        ->type_name("FILE")
        ->excludes(address, solo, spectate, record);
    app.add_option("--profile", launch.profile, "Whose settings, progress and identity to use")->type_name("NAME");
    addNamed(app, "--window", launch.window, resolutionNamed, "a window size of at least 800x600")->type_name("WxH");
    app.add_option("--fps", launch.framesPerSecond, "The most frames a second")
        ->check(CLI::Range(5, 1000))
        ->capture_default_str();
    app.add_option("--trace", launch.trace, "Write a line of JSON for each frame")->type_name("FILE");
}

ui::Resume resumeFor(const WindowFlags& flags) {
    // A spectator never resumes a save, whose village would fall with nobody to defend it.
    if (flags.fresh || flags.spectate) return ui::Resume::Never;
    const bool chosen = std::ranges::any_of(flags.choices, [](const CLI::Option* option) { return !option->empty(); });
    return chosen ? ui::Resume::LatestAlike : ui::Resume::Latest;
}

void checkHub(const std::string& hub) {
    try {
        if (!hub.empty()) std::ignore = parseHubAddress(hub);
    } catch (const BadInput& fault) {
        throw BadInput(fmt::format("--hub: {}", fault.what()));
    }
}

Launch launchFrom(WindowFlags flags) {
    checkHub(flags.launch.hub.value_or(""));
    flags.play.spectate = flags.spectate;
    flags.play.resume = resumeFor(flags);
    for (std::string& mutator : flags.play.choice.mutators) mutator = canonicalName(mutator);
    flags.play.choice.map = pathText(expandHome(flags.play.choice.map));
    for (std::filesystem::path* path : {&flags.play.rules, &flags.launch.record, &flags.launch.trace}) {
        *path = expandHome(*path);
    }
    for (std::filesystem::path& mod : flags.play.mods) mod = expandHome(mod);
    if (flags.solo) flags.launch.request = flags.play;
    if (flags.address)
        flags.launch.request = ui::JoinRequest{parseServerAddress(*flags.address), flags.password, flags.spectate};
    if (flags.replay) flags.launch.request = ui::ReplayRequest{expandHome(*flags.replay)};
    if (flags.spectate && !flags.launch.request) throw BadInput("--spectate needs an address, or --solo");
    return flags.launch;
}

int runCommandLine(std::vector<std::string> arguments) {
    WindowFlags flags;
    CLI::App app("Defend a village against monsters that think. With no argument, the menu opens.", "stockade");
    describeFlags(app, flags);
    try {
        std::ranges::reverse(arguments); // CLI11 takes the last argument first.
        app.parse(arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    return runWindow(launchFrom(flags));
}

} // namespace
} // namespace stockade

int main(int count, char** arguments) {
    return stockade::runProgram("stockade", count, arguments, stockade::runCommandLine);
}
