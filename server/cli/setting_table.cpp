#include "server/cli/setting_table.hpp"

#include "server/cli/settings_file.hpp"
#include "server/host/fleet/ledger_messages.hpp"
#include "server/ops/monitor.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/process/environment.hpp"
#include "shared/text/player_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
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

/// 0 is no limit, so that a flag can lift one that the file sets.
int maxRateFrom(std::string_view text) { return text == "0" ? 0 : wholeNumber(32, 1'000'000, text); }

std::vector<ExtraSpawn> spawnsFrom(const SettingValue& items) {
    std::vector<ExtraSpawn> spawns;
    for (const std::string& item : items) {
        const std::size_t equals = item.find('=');
        if (equals == 0 || equals == std::string::npos) expected("KIND=N", item);
        spawns.push_back(
            {canonicalName(item.substr(0, equals)), numberBetween(0, maxCreatures, item.substr(equals + 1))});
    }
    return spawns;
}

std::optional<ServerAddress> ledgerAddressFrom(std::string_view text) {
    if (text.empty()) return std::nullopt;
    ServerAddress address = parseServerAddress(text);
    if (address.invite) expected("HOST[:PORT][#FINGERPRINT]", text);
    // Only a port that was written is the same for a server as for a hub.
    if (parseHubAddress(text.substr(0, text.find('#'))).port != address.port) address.port = ledger::usualPort;
    return address;
}

void takePassword(Settings& settings, const SettingValue& value) {
    settings.password = value[0];
    settings.passwordFile.reset();
    settings.emptySecret.clear();
}

/// They take the place of those of their type that a weaker source gave, and go after all others.
void takeLayers(Settings& settings, RuleLayer::Type type, const SettingValue& names) {
    std::erase_if(settings.match.layers, [&](const RuleLayer& layer) { return layer.type == type; });
    for (const std::string& name : names) settings.match.layers.push_back({type, name});
}

using Type = Setting::Type;
using Topic = Setting::Topic;
using Given = const SettingValue&;

constexpr Setting allSettings[] = {
    {"map", Type::Map, Topic::Match, "NAME_OR_FILE",
     "A shipped map, a Tiled map, or generated[:LAND] (default: the mode's)",
     [](Settings& to, Given value) { to.match.map = value[0]; }},
    {"mode", Type::Text, Topic::Match, "MODE", "survival, hunt or versus (default: the map's own)",
     [](Settings& to, Given value) {
         to.match.mode = oneOf("survival, hunt or versus", modeNamed(value[0]), value[0]);
     }},
    {"difficulty", Type::Text, Topic::Match, "LEVEL", "easy, normal or hard (default: normal)",
     [](Settings& to, Given value) {
         to.match.difficulty = oneOf("easy, normal or hard", difficultyNamed(value[0]), value[0]);
     }},
    {"rules", Type::Layers, Topic::Match, "FILE", "TOML whose keys override the rules; repeatable",
     [](Settings& to, Given value) { takeLayers(to, RuleLayer::Type::File, value); }},
    {"mod", Type::Layers, Topic::Match, "FOLDER", "A mod's folder, or an installed mod's name; repeatable",
     [](Settings& to, Given value) { takeLayers(to, RuleLayer::Type::Mod, value); }},
    {"mutator", Type::Layers, Topic::Match, "NAME", "Trade difficulty for score; repeatable. All three add up in order",
     [](Settings& to, Given value) { takeLayers(to, RuleLayer::Type::Mutator, value); }},
    {"seed", Type::Number, Topic::Match, "N", "Of the match's random numbers, and of a generated map",
     [](Settings& to, Given value) { to.match.seed = wholeNumber<std::uint64_t>(0, UINT64_MAX, value[0]); }},
    {"spawn", Type::List, Topic::Match, "KIND=N", "Scatter N more of a kind over free ground; repeatable",
     [](Settings& to, Given value) { to.match.spawns = spawnsFrom(value); }},
    {"allies", Type::Number, Topic::Match, "N", "Computer players",
     [](Settings& to, Given value) { to.match.allies = numberBetween(0, maxPlayers - 1, value[0]); }},
    {"start-night", Type::Number, Topic::Match, "N", "The night that survival starts from",
     [](Settings& to, Given value) { to.match.startNight = numberBetween(1, 100, value[0]); }},
    {"threads", Type::Number, Topic::Match, "N", "Threads that share a tick (default: 1)",
     [](Settings& to, Given value) { to.match.threads = numberBetween(1, 64, value[0]); }},

    {"rotation", Type::MapList, Topic::Server, "A,B", "Maps to play in turn",
     [](Settings& to, Given value) { to.rotation = value; }},
    {"lobby", Type::Switch, Topic::Server, "", "Wait until the players are ready for survival (default: true)",
     [](Settings& to, Given value) { to.lobby = switchFrom(value[0]); }},
    {"map-vote", Type::Switch, Topic::Server, "", "Let the players vote for the next map (default: true)",
     [](Settings& to, Given value) { to.mapVote = switchFrom(value[0]); }},
    {"fresh", Type::Switch, Topic::Server, "", "Start a new match, and set the saved one aside",
     [](Settings& to, Given value) { to.fresh = switchFrom(value[0]); }},
    {"old-saves-mb", Type::Number, Topic::Server, "N",
     "Past this, the oldest saves set aside are deleted (default: 256)",
     [](Settings& to, Given value) { to.oldSavesMegabytes = numberBetween(1, 1'000'000, value[0]); }},
    {"bind", Type::Text, Topic::Server, "ADDR", "The IPv4 or IPv6 address to listen on (default: all of both)",
     [](Settings& to, Given value) { to.bind = value[0]; }},
    {"port", Type::Number, Topic::Server, "N", "The UDP port; 0 takes a free one (default: 7777)",
     [](Settings& to, Given value) { to.port = wholeNumber<std::uint16_t>(0, UINT16_MAX, value[0]); }},
    {"hub", Type::Text, Topic::Server, "HOST[:PORT]", "Register with a hub, for an invite that needs no open port",
     [](Settings& to, Given value) {
         to.hub = value[0].empty() ? std::nullopt : std::optional(parseHubAddress(value[0]));
     }},
    {"public", Type::Switch, Topic::Server, "", "Be in the hub's list of servers",
     [](Settings& to, Given value) { to.listed = switchFrom(value[0]); }},
    {"upnp", Type::Switch, Topic::Server, "", "Ask the router to forward the port",
     [](Settings& to, Given value) { to.upnp = switchFrom(value[0]); }},
    {"name", Type::Text, Topic::Server, "TEXT", "Shown in server lists",
     [](Settings& to, Given value) { to.name = serverNameFrom(value[0]); }},
    {"max-players", Type::Number, Topic::Server, "N", "Up to 1000 (default: 16)",
     [](Settings& to, Given value) { to.maxPlayers = numberBetween(1, maxPlayers, value[0]); }},
    {"max-spectators", Type::Number, Topic::Server, "N", "Up to 1000 (default: 8)",
     [](Settings& to, Given value) { to.maxSpectators = numberBetween(0, maxPlayers, value[0]); }},
    {"max-rate", Type::Number, Topic::Server, "KBIT", "The most to send to each client, in kbit/s (default: no limit)",
     [](Settings& to, Given value) { to.maxKbitPerSecond = maxRateFrom(value[0]); }},
    {"allow-overlay", Type::Switch, Topic::Server, "", "Let clients see what the creatures think",
     [](Settings& to, Given value) { to.allowOverlay = switchFrom(value[0]); }},
    {"allow-list", Type::Switch, Topic::Server, "", "Let in only those whom `admin allow` has listed",
     [](Settings& to, Given value) { to.allowList = switchFrom(value[0]); }},
    {"password", Type::Text, Topic::Server, "TEXT", "Needed to join", takePassword},
    {"password-file", Type::Path, Topic::Server, "FILE", "Read the password from a file's first line",
     [](Settings& to, Given value) { to.passwordFile = value[0]; }},
    {"key-file", Type::Path, Topic::Server, "FILE", "The server's key, made if missing (default: in the data folder)",
     [](Settings& to, Given value) { to.keyFile = value[0]; }},
    {"data-dir", Type::Path, Topic::Folder, "DIR", "Key, database and admin socket (default: by XDG rules)",
     [](Settings& to, Given value) { to.dataFolder = value[0]; }},
    {"http", Type::Text, Topic::Server, "ADDR:PORT", "Serve /healthz, /status and /metrics",
     [](Settings& to, Given value) {
         to.http = value[0].empty() ? std::nullopt : std::optional(parseHttpAddress(value[0]));
     }},
    {"agones", Type::Switch, Topic::Server, "", "Report to an Agones sidecar",
     [](Settings& to, Given value) { to.agones = switchFrom(value[0]); }},
    {"ledger", Type::Text, Topic::Server, "HOST[:PORT]",
     "Be part of the fleet whose records and bans this ledger keeps",
     [](Settings& to, Given value) { to.ledger = ledgerAddressFrom(value[0]); }},
    {"ledger-password-file", Type::Path, Topic::Server, "FILE", "The ledger's password, on a file's first line",
     [](Settings& to, Given value) { to.ledgerPasswordFile = value[0]; }},
    {"log-format", Type::Text, Topic::Server, "FORMAT", "text or json (default: text)",
     [](Settings& to, Given value) { to.logFormat = logFormatFrom(value[0]); }},
};

/// For a Service named stockade or stockade-server, Kubernetes sets STOCKADE_PORT=udp://10.0.0.11:7777,
/// STOCKADE_PORT_7777_UDP_ADDR, STOCKADE_SERVICE_HOST and the like. So do Docker's links.
bool describesAService(std::string_view name, std::string_view value) {
    const bool isUrl = value.starts_with("udp://") || value.starts_with("tcp://") || value.starts_with("sctp://");
    return (name.ends_with("_PORT") && isUrl) || name.find("_PORT_") != name.npos ||
           name.find("_SERVICE_") != name.npos;
}

/// An empty variable counts as unset.
std::optional<std::string> valueOfVariable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    if (value == nullptr || *value == '\0' || describesAService(name, value)) return std::nullopt;
    return value;
}

void applyLayerFlags(Settings& settings, const LayerFlags& flags) {
    std::vector<RuleLayer> given;
    for (const auto& [setting, text] : flags) {
        const std::string origin = fmt::format("--{}", setting->name);
        Settings alone;
        applySetting(alone, *setting, setting->name == "mutator" ? setting->valueIn(text) : SettingValue{text}, origin);
        applySetting(settings, *setting, {}, origin);
        given.insert(given.end(), alone.match.layers.begin(), alone.match.layers.end());
    }
    settings.match.layers.insert(settings.match.layers.end(), given.begin(), given.end());
}

Settings withFlags(Settings settings, const FlagValues& flags, const LayerFlags& layers) {
    applyLayerFlags(settings, layers);
    for (const Setting& setting : allSettings) {
        const auto flag = flags.find(setting.name);
        if (flag == flags.end()) continue;
        applySetting(settings, setting, setting.valueIn(flag->second), fmt::format("--{}", setting.name));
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

SettingValue Setting::valueIn(const std::string& text) const {
    std::error_code ignored;
    if (!isList() || (type == Type::Layers && std::filesystem::exists(expandHome(text), ignored))) return {text};
    SettingValue items;
    std::istringstream stream(text);
    for (std::string item; std::getline(stream >> std::ws, item, ',');) {
        item.erase(item.find_last_not_of(' ') + 1);
        if (!item.empty()) items.push_back(item);
    }
    return items;
}

std::vector<std::string> unknownVariables() {
    std::vector<std::string> unknown;
    for (const auto& [name, value] : environmentVariables()) {
        const bool known = name == "STOCKADE_CONFIG" || std::ranges::count(allSettings, name, &Setting::variable) > 0;
        const bool ours = name.starts_with("STOCKADE_") && !describesAService(name, value);
        if (ours && !known) unknown.push_back(name);
    }
    return unknown;
}

int numberBetween(int least, int most, std::string_view text) { return wholeNumber(least, most, text); }

void applySetting(Settings& settings, const Setting& setting, SettingValue value, std::string_view origin) {
    try {
        for (std::string& item : value) {
            const bool isMap = setting.type == Type::Map || setting.type == Type::MapList;
            if (setting.type != Type::Path && setting.type != Type::Layers && !isMap) break;
            if (item.empty()) expected("a name", item);
            item = pathText(expandHome(item));
        }
        setting.apply(settings, value);
        settings.match.origins.byFlag[setting.name] = origin;
    } catch (const BadInput& fault) {
        throw BadInput(fmt::format("{}: {}", origin, fault.what()));
    }
}

Settings gatherSettings(std::optional<std::filesystem::path> file, const FlagValues& flags, const LayerFlags& layers) {
    Settings settings{.dataFolder = userDataFolder() / "server"};
    if (!file) file = valueOfVariable("STOCKADE_CONFIG");
    if (file) applySettingsFile(settings, expandHome(*file));
    for (const char* name : {"STOCKADE_PASSWORD", "STOCKADE_PASSWORD_FILE"}) {
        if (std::getenv(name) != nullptr && !valueOfVariable(name)) settings.emptySecret = name;
    }
    for (const Setting& setting : allSettings) {
        const auto value = valueOfVariable(setting.variable());
        if (!value || flags.contains(setting.name)) continue;
        applySetting(settings, setting, setting.valueIn(*value), setting.variable());
    }
    return withFlags(std::move(settings), flags, layers);
}

Settings settingsOfAttached(const FlagValues& flags, const LayerFlags& layers) {
    return withFlags({.attached = true,
                      .password = valueOfVariable("STOCKADE_PASSWORD").value_or(""),
                      .dataFolder = userDataFolder() / "hosted"},
                     flags, layers);
}

} // namespace stockade
