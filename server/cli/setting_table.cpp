#include "server/cli/setting_table.hpp"

#include "server/cli/settings_file.hpp"
#include "server/ops/monitor.hpp"
#include "shared/net/player_text.hpp"
#include "shared/os/folders.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <sstream>

namespace stockade {
namespace {

constexpr TextLimit serverNameLimit{.characters = 40, .bytes = 64};

[[noreturn]] void expected(std::string_view what, std::string_view text) {
    throw BadInput(fmt::format("expected {}, not {:?}", what, text));
}

template <class Number>
Number wholeNumber(Number least, Number most, std::string_view text) {
    Number number{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault == std::errc{} && end == text.data() + text.size() && number >= least && number <= most) return number;
    expected(fmt::format("a whole number from {} to {}", least, most), text);
}

bool switchFrom(std::string_view text) {
    const std::string word = canonicalName(text);
    if (word == "true" || word == "1" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "0" || word == "no" || word == "off") return false;
    expected("true or false", text);
}

template <class Choice>
Choice oneOf(std::string_view choices, std::optional<Choice> named, std::string_view text) {
    if (!named) expected(choices, text);
    return *named;
}

LogFormat logFormatFrom(std::string_view text) {
    if (canonicalName(text) == "text") return LogFormat::Text;
    if (canonicalName(text) == "json") return LogFormat::Json;
    expected("text or json", text);
}

std::string serverNameFrom(std::string_view text) {
    std::string name = cleanText(text, serverNameLimit);
    if (name.empty()) expected("a name with something to show", text);
    return name;
}

std::vector<ExtraSpawn> spawnsFrom(const std::string& text) {
    std::vector<ExtraSpawn> spawns;
    for (const std::string& item : itemsOf(text)) {
        const std::size_t equals = item.find('=');
        if (equals == 0 || equals == std::string::npos) expected("KIND=N", item);
        spawns.push_back(
            {canonicalName(item.substr(0, equals)), numberBetween(0, maxCreatures, item.substr(equals + 1))});
    }
    return spawns;
}

void takePassword(Settings& settings, const std::string& password) {
    settings.password = password;
    settings.passwordFile.reset();
}

using Type = Setting::Type;
using Topic = Setting::Topic;
using Given = const std::string&;

constexpr Setting allSettings[] = {
    {"map", Type::Map, Topic::Match, "NAME_OR_FILE", "A shipped map, or a Tiled map (default: the mode's)",
     [](Settings& to, Given text) { to.match.map = text; }},
    {"mode", Type::Text, Topic::Match, "MODE", "survival, hunt or versus (default: the map's own)",
     [](Settings& to, Given text) { to.match.mode = oneOf("survival, hunt or versus", modeNamed(text), text); }},
    {"difficulty", Type::Text, Topic::Match, "LEVEL", "easy, normal or hard (default: normal)",
     [](Settings& to, Given text) {
         to.match.difficulty = oneOf("easy, normal or hard", difficultyNamed(text), text);
     }},
    {"rules", Type::Path, Topic::Match, "FILE", "TOML whose keys override the default rules",
     [](Settings& to, Given text) { to.match.rules = text; }},
    {"seed", Type::Number, Topic::Match, "N", "Of the match's random numbers",
     [](Settings& to, Given text) { to.match.seed = wholeNumber<std::uint64_t>(0, UINT64_MAX, text); }},
    {"spawn", Type::List, Topic::Match, "KIND=N", "Scatter N more of a kind over free ground; repeatable",
     [](Settings& to, Given text) { to.match.spawns = spawnsFrom(text); }},
    {"allies", Type::Number, Topic::Match, "N", "Computer players",
     [](Settings& to, Given text) { to.match.allies = numberBetween(0, maxPlayers - 1, text); }},
    {"start-night", Type::Number, Topic::Match, "N", "The night that survival starts from",
     [](Settings& to, Given text) { to.match.startNight = numberBetween(1, 100, text); }},
    {"threads", Type::Number, Topic::Match, "N", "Threads that share a tick (default: 1)",
     [](Settings& to, Given text) { to.match.threads = numberBetween(1, 64, text); }},

    {"rotation", Type::MapList, Topic::Server, "A,B", "Maps to play in turn",
     [](Settings& to, Given text) { to.rotation = itemsOf(text); }},
    {"fresh", Type::Switch, Topic::Server, "", "Start a new match, and set the saved one aside",
     [](Settings& to, Given text) { to.fresh = switchFrom(text); }},
    {"bind", Type::Text, Topic::Server, "ADDR", "The address to listen on (default: all)",
     [](Settings& to, Given text) { to.bind = text; }},
    {"port", Type::Number, Topic::Server, "N", "The UDP port; 0 takes a free one (default: 7777)",
     [](Settings& to, Given text) { to.port = wholeNumber<std::uint16_t>(0, UINT16_MAX, text); }},
    {"name", Type::Text, Topic::Server, "TEXT", "Shown in server lists",
     [](Settings& to, Given text) { to.name = serverNameFrom(text); }},
    {"max-players", Type::Number, Topic::Server, "N", "Up to 1000 (default: 16)",
     [](Settings& to, Given text) { to.maxPlayers = numberBetween(1, maxPlayers, text); }},
    {"max-spectators", Type::Number, Topic::Server, "N", "Up to 1000 (default: 8)",
     [](Settings& to, Given text) { to.maxSpectators = numberBetween(0, maxPlayers, text); }},
    {"allow-overlay", Type::Switch, Topic::Server, "", "Let clients see what the creatures think",
     [](Settings& to, Given text) { to.allowOverlay = switchFrom(text); }},
    {"password", Type::Text, Topic::Server, "TEXT", "Needed to join", takePassword},
    {"password-file", Type::Path, Topic::Server, "FILE", "Read the password from a file's first line",
     [](Settings& to, Given text) { to.passwordFile = text; }},
    {"key-file", Type::Path, Topic::Server, "FILE", "The server's key, made if missing (default: in the data folder)",
     [](Settings& to, Given text) { to.keyFile = text; }},
    {"data-dir", Type::Path, Topic::Folder, "DIR", "Key, database and admin socket (default: by XDG rules)",
     [](Settings& to, Given text) { to.dataFolder = text; }},
    {"http", Type::Text, Topic::Server, "ADDR:PORT", "Serve /healthz, /status and /metrics",
     [](Settings& to, Given text) { to.http = text.empty() ? std::nullopt : std::optional(parseHttpAddress(text)); }},
    {"agones", Type::Switch, Topic::Server, "", "Report to an Agones sidecar",
     [](Settings& to, Given text) { to.agones = switchFrom(text); }},
    {"log-format", Type::Text, Topic::Server, "FORMAT", "text or json (default: text)",
     [](Settings& to, Given text) { to.logFormat = logFormatFrom(text); }},
};

/// An empty variable counts as unset, which is how a compose file passes on one that it was not given.
std::optional<std::string> valueOfVariable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

Settings withFlags(Settings settings, const FlagValues& flags) {
    for (const Setting& setting : allSettings) {
        const auto flag = flags.find(setting.name);
        if (flag != flags.end()) applySetting(settings, setting, flag->second, fmt::format("--{}", setting.name));
    }
    return settings;
}

} // namespace

std::string Setting::key() const { return canonicalName(name); }

std::string Setting::variable() const {
    std::string text = "STOCKADE_" + key();
    for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
    return text;
}

std::span<const Setting> settingTable() { return allSettings; }

std::vector<std::string> itemsOf(const std::string& text) {
    std::vector<std::string> items;
    std::istringstream stream(text);
    for (std::string item; std::getline(stream >> std::ws, item, ',');) {
        item.erase(item.find_last_not_of(' ') + 1);
        if (!item.empty()) items.push_back(item);
    }
    return items;
}

std::vector<std::string> unknownVariables() {
    std::vector<std::string> unknown;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string name(*entry, std::strcspn(*entry, "="));
        const bool known = name == "STOCKADE_CONFIG" || std::ranges::count(allSettings, name, &Setting::variable) > 0;
        if (name.starts_with("STOCKADE_") && !known) unknown.push_back(name);
    }
    return unknown;
}

int numberBetween(int least, int most, std::string_view text) { return wholeNumber(least, most, text); }

void applySetting(Settings& settings, const Setting& setting, const std::string& value, std::string_view origin) {
    try {
        if (value.empty() && (setting.type == Type::Path || setting.type == Type::Map)) expected("a name", value);
        setting.apply(settings, value);
    } catch (const BadInput& fault) {
        throw BadInput(fmt::format("{}: {}", origin, fault.what()));
    }
}

Settings gatherSettings(std::optional<std::filesystem::path> file, const FlagValues& flags) {
    Settings settings{.dataFolder = userDataFolder() / "server"};
    if (!file) file = valueOfVariable("STOCKADE_CONFIG");
    if (file) applySettingsFile(settings, *file);
    for (const Setting& setting : allSettings) {
        const auto value = valueOfVariable(setting.variable());
        if (value && !flags.contains(setting.name)) applySetting(settings, setting, *value, setting.variable());
    }
    return withFlags(std::move(settings), flags);
}

Settings settingsOfAttached(const FlagValues& flags) {
    return withFlags({.attached = true,
                      .password = valueOfVariable("STOCKADE_PASSWORD").value_or(""),
                      .dataFolder = userDataFolder() / "hosted"},
                     flags);
}

} // namespace stockade
