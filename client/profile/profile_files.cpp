#include "client/profile/profile_files.hpp"

#include "shared/world/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <limits>
#include <sstream>

namespace stockade {
namespace {

constexpr int profileFormat = 1;
constexpr int mostDotsInLine = 1000;
constexpr std::size_t mostWarnings = 3;
constexpr int anyCount = std::numeric_limits<int>::max();
constexpr std::string_view desktopResolution = "desktop";

/// Reads values by their dotted paths.
class FieldReader {
public:
    FieldReader(const toml::node& table, const std::string& fileName) : table_(table), fileName_(fileName) {}

    void field(std::string_view path, bool& value) const { exact(path, value, "true or false"); }
    void field(std::string_view path, std::string& value) const { exact(path, value, "text in quotes"); }

    void field(std::string_view path, int& value, int least, int most) const {
        const toml::node* node = find(path);
        if (node == nullptr) return;
        const std::optional<int> number = node->is_number() ? node->value<int>() : std::nullopt;
        if (!number || *number < least || *number > most) {
            refuse(*node, path, fmt::format("a whole number from {} to {}", least, most));
        }
        value = *number;
    }

    /// Text that `named` turns into a value.
    template <class Value, class Named>
    void name(std::string_view path, Value& value, Named named, std::string_view expected) const {
        const toml::node* node = find(path);
        if (node == nullptr) return;
        const auto found = named(node->value_or(std::string_view()));
        if (!found) refuse(*node, path, expected);
        value = *found; // NOLINT(bugprone-optional-value-conversion): only some values are optional.
    }

    [[nodiscard]] std::vector<std::string> texts(std::string_view path) const {
        if (const toml::node* node = find(path); node != nullptr && node->is_string())
            return {node->ref<std::string>()};
        std::vector<std::string> texts;
        for (const FieldReader& item : items(path)) {
            if (!item.table_.is_string()) refuse(item.table_, path, "a list of texts in quotes");
            texts.push_back(item.table_.ref<std::string>());
        }
        return texts;
    }

    [[nodiscard]] std::vector<FieldReader> items(std::string_view path) const {
        std::vector<FieldReader> items;
        const toml::node* node = find(path);
        if (node == nullptr) return items;
        if (!node->is_array()) refuse(*node, path, "a list");
        for (const toml::node& item : *node->as_array()) items.emplace_back(item, fileName_);
        return items;
    }

    [[nodiscard]] const toml::node* find(std::string_view path) const {
        const std::size_t dot = path.rfind('.');
        const toml::node* parent = dot == std::string_view::npos ? &table_ : find(path.substr(0, dot));
        if (parent == nullptr) return nullptr;
        if (!parent->is_table()) refuse(*parent, parent == &table_ ? "each item" : path.substr(0, dot), "a table");
        for (const auto& [key, node] : *parent->as_table()) {
            if (canonicalName(key.str()) == path.substr(dot + 1)) return &node;
        }
        return nullptr;
    }

    [[noreturn]] void refuse(const toml::node& node, std::string_view path, std::string_view expected) const {
        throw BadInput(fmt::format("{}:{}: {} must be {}", fileName_, node.source().begin.line, path, expected));
    }

private:
    template <class Value>
    void exact(std::string_view path, Value& value, std::string_view expected) const {
        const toml::node* node = find(path);
        if (node == nullptr) return;
        if (!node->is<Value>()) refuse(*node, path, expected);
        value = node->ref<Value>();
    }

    const toml::node& table_;
    const std::string& fileName_;
};

/// Has FieldReader's calls, so that one list of fields serves both ways.
struct FieldWriter {
    toml::table root{{"version", profileFormat}};

    template <class Value>
    void field(std::string_view path, Value value, int /*least*/ = 0, int /*most*/ = 0) {
        const std::size_t dot = path.find('.');
        toml::table* table = &root;
        if (dot != std::string_view::npos) {
            table = root.emplace<toml::table>(path.substr(0, dot)).first->second.as_table();
        }
        table->insert(path.substr(dot + 1), std::move(value));
    }

    [[nodiscard]] std::string text() const {
        std::ostringstream text;
        text << toml::toml_formatter(root, toml::format_flags::allow_unicode_strings |
                                               toml::format_flags::indent_array_elements)
             << '\n';
        return text.str();
    }
};

template <class Texts>
toml::array arrayOf(const Texts& texts) {
    toml::array array;
    for (const auto& text : texts) array.push_back(text);
    return array;
}

/// toml++ follows a dotted key by recursion, with no limit of its own.
void refuseDeepKeys(std::string_view text, const std::string& fileName) {
    int line = 1;
    int dots = 0;
    for (const char byte : text) {
        line += byte == '\n' ? 1 : 0;
        dots = byte == '\n' ? 0 : dots + (byte == '.' ? 1 : 0);
        if (dots > mostDotsInLine)
            throw BadInput(fmt::format("{}:{}: more than {} dots in a line", fileName, line, mostDotsInLine));
    }
}

toml::table parseVersioned(std::string_view text, const std::string& fileName) {
    refuseDeepKeys(text, fileName);
    try {
        toml::table table = toml::parse(text);
        int version = profileFormat;
        FieldReader(table, fileName).field("version", version, 1, anyCount);
        if (version > profileFormat) throw BadInput(fileName + ": written by a later version of Stockade");
        return table;
    } catch (const toml::parse_error& error) {
        throw BadInput(fmt::format("{}:{}: {}", fileName, error.source().begin.line, error.description()));
    }
}

template <class File, class Chosen>
void plainPreferences(File& file, Chosen& chosen) {
    file.field("name", chosen.name);
    file.field("display.fullscreen", chosen.display.fullscreen);
    file.field("display.vertical_sync", chosen.display.verticalSync);
    file.field("display.interface_size", chosen.interfaceSize, Preferences::leastInterface, Preferences::mostInterface);
    file.field("display.zoom", chosen.zoom, 100, Preferences::mostZoom);
    file.field("display.shake", chosen.shake);
    file.field("sound.volume", chosen.volume, 0, 100);
    file.field("sound.effects", chosen.effectsVolume, 0, 100);
    file.field("sound.music", chosen.musicVolume, 0, 100);
    file.field("play.hints", chosen.hints);
    file.field("play.classic_steering", chosen.classicSteering);
    file.field("play.mouse_aim", chosen.mouseAim);
    file.field("play.aim_assist", chosen.aimAssist);
    file.field("play.record_matches", chosen.recordMatches);
    file.field("hosting.port", chosen.hostPort, 1, 65535);
    file.field("hosting.this_computer_only", chosen.hostLocally);
}

template <class File, class Unfinished>
void plainUnfinished(File& file, Unfinished& match) {
    file.field("unfinished.night", match.night, 0, anyCount);
    file.field("unfinished.slot", match.slot, 0, 1);
}

void readChoice(const FieldReader& file, const std::string& table, MatchOptions& choice) {
    file.field(table + ".map", choice.map);
    file.field(table + ".allies", choice.allies, 0, maxPlayers);
    file.name(table + ".mode", choice.mode, modeNamed, "survival, hunt or versus");
    file.name(table + ".difficulty", choice.difficulty, difficultyNamed, "easy, normal or hard");
}

void writeChoice(FieldWriter& file, const std::string& table, const MatchOptions& choice) {
    file.field(table + ".map", choice.map);
    file.field(table + ".allies", choice.allies);
    if (choice.mode) file.field(table + ".mode", nameOf(*choice.mode));
    file.field(table + ".difficulty", nameOf(choice.difficulty));
}

void warnOfUnknownKeys(const toml::table& table, const toml::table& known, const std::string& prefix,
                       const std::string& fileName, std::vector<std::string>& warnings) {
    for (const auto& [key, node] : table) {
        const std::string name = canonicalName(key.str());
        const toml::node* meant = known.get(name);
        if (meant == nullptr && warnings.size() < mostWarnings) {
            warnings.push_back(fmt::format("{}:{}: there is no setting called {}{}.", fileName, key.source().begin.line,
                                           prefix, name));
        }
        if (meant != nullptr && meant->is_table() && node.is_table()) {
            warnOfUnknownKeys(*node.as_table(), *meant->as_table(), name + ".", fileName, warnings);
        }
    }
}

void readBindings(const FieldReader& file, Bindings& bindings) {
    for (const ActionRow& row : actionRows()) {
        const std::string path = fmt::format("keys.{}", row.name);
        if (file.find(path) == nullptr) continue;
        std::vector<std::string> names = file.texts(path);
        if (names.size() > row.defaults.size()) file.refuse(*file.find(path), path, "three keys at most");
        names.resize(row.defaults.size());
        for (std::size_t slot = 0; slot < names.size(); ++slot) {
            const std::optional<Key> key = keyNamed(names[slot]);
            if (!key || Bindings::reserved(*key)) {
                file.refuse(*file.find(path), path, fmt::format("keys that can be bound, not \"{}\"", names[slot]));
            }
            bindings.bind(row.action, slot, *key);
        }
    }
}

MapPlayed readMapPlayed(const FieldReader& file) {
    MapPlayed map{.chart = {file.texts("rows")}};
    file.field("name", map.name);
    file.field("nights_cleared", map.nightsCleared, 0, anyCount);
    const auto ragged = [&](const std::string& row) { return row.empty() || std::ssize(row) != map.chart.width(); };
    if (std::ranges::any_of(map.chart.rows, ragged) ||
        std::max(map.chart.width(), map.chart.height()) > Chart::mostCells) {
        file.refuse(*file.find("rows"), "rows", fmt::format("of one length, and at most {}", Chart::mostCells));
    }
    return map;
}

} // namespace

SettingsRead parsePreferences(std::string_view text, const std::string& fileName, const Bindings& defaultKeys) {
    const toml::table table = parseVersioned(text, fileName);
    const FieldReader file(table, fileName);
    Preferences preferences{.bindings = defaultKeys};
    plainPreferences(file, preferences);
    std::string resolution;
    file.field("display.resolution", resolution);
    if (canonicalName(resolution) != desktopResolution) {
        file.name("display.resolution", preferences.display.resolution, resolutionNamed,
                  R"("desktop", or a size of at least "800x600")");
    }
    readBindings(file, preferences.bindings);
    SettingsRead read{preferences};
    warnOfUnknownKeys(table, toml::parse(toToml(Preferences{})), "", fileName, read.warnings);
    return read;
}

std::string toToml(const Preferences& preferences) {
    FieldWriter file;
    plainPreferences(file, preferences);
    const std::optional<Resolution>& resolution = preferences.display.resolution;
    file.field("display.resolution", resolution ? nameOf(*resolution) : std::string(desktopResolution));
    for (const ActionRow& row : actionRows()) {
        toml::array names;
        for (const Key key : preferences.bindings.keysOf(row.action)) names.push_back(nameOf(key));
        file.field(fmt::format("keys.{}", row.name), std::move(names));
    }
    return file.text();
}

PlayerProgress parseProgress(std::string_view text, const std::string& fileName) {
    const toml::table table = parseVersioned(text, fileName);
    const FieldReader file(table, fileName);
    PlayerProgress progress{.servers = file.texts("servers")};
    file.field("nights_cleared", progress.nightsCleared, 0, anyCount);
    for (const std::string& name : file.texts("creatures_met")) progress.creaturesMet.insert(name);
    for (const std::string& name : file.texts("lessons")) progress.lessons.insert(name);
    for (const FieldReader& quest : file.items("quests")) {
        std::string name;
        quest.field("name", name);
        quest.field("best", progress.quests[name], 0, anyCount);
    }
    for (const FieldReader& map : file.items("maps")) progress.maps.push_back(readMapPlayed(map));
    if (file.find("unfinished") != nullptr) {
        UnfinishedMatch& match = progress.unfinished.emplace();
        plainUnfinished(file, match);
        readChoice(file, "unfinished", match.choice);
    }
    readChoice(file, "last_match", progress.lastMatch);
    return progress;
}

std::string toToml(const PlayerProgress& progress) {
    FieldWriter file;
    file.field("nights_cleared", progress.nightsCleared);
    file.field("creatures_met", arrayOf(progress.creaturesMet));
    file.field("lessons", arrayOf(progress.lessons));
    file.field("servers", arrayOf(progress.servers));
    toml::array quests;
    for (const auto& [name, best] : progress.quests) quests.push_back(toml::table{{"name", name}, {"best", best}});
    file.field("quests", std::move(quests));
    toml::array maps;
    for (const MapPlayed& map : progress.maps) {
        maps.push_back(
            toml::table{{"name", map.name}, {"nights_cleared", map.nightsCleared}, {"rows", arrayOf(map.chart.rows)}});
    }
    file.field("maps", std::move(maps));
    if (const std::optional<UnfinishedMatch>& match = progress.unfinished) {
        plainUnfinished(file, *match);
        writeChoice(file, "unfinished", match->choice);
    }
    writeChoice(file, "last_match", progress.lastMatch);
    return file.text();
}

} // namespace stockade
