#include "client/profile/files/profile_files.hpp"

#include "client/profile/files/first_bindings.hpp"
#include "client/profile/files/toml_fields.hpp"
#include "shared/world/rules.hpp"

#include <algorithm>
#include <limits>

namespace stockade {
namespace {

/// Since version 2, keys are named by their positions. A file that gives no version is of the first.
constexpr int settingsVersion = 2;
/// Version 2 adds the campaign, the seeds of the day and mutators, which an earlier release would drop on writing.
constexpr int progressVersion = 2;
constexpr int anyCount = std::numeric_limits<int>::max();
constexpr std::int64_t anyTime = std::numeric_limits<std::int64_t>::max() / 2;
constexpr std::string_view desktopResolution = "desktop";
constexpr std::string_view chosenResolution = "resolution";

template <class Texts>
toml::array arrayOf(const Texts& texts) {
    toml::array array;
    for (const auto& text : texts) array.push_back(text);
    return array;
}

template <class File, class Chosen>
void plainPreferences(File& file, Chosen& chosen) {
    file.field("name", chosen.name);
    file.field("display.fullscreen", chosen.display.fullscreen);
    file.field("display.vertical_sync", chosen.display.verticalSync);
    file.field("display.interface_size", chosen.interfaceSize, Preferences::minInterface, Preferences::maxInterface);
    file.field("display.zoom", chosen.zoom, 100, Preferences::maxZoom);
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
    file.field("hosting.public", chosen.hostPublicly);
    file.field("hosting.upnp", chosen.hostUpnp);
    file.field("network.hub", chosen.hub);
    file.field("storage.saves_mb", chosen.savesMegabytes, 0, Preferences::maxMegabytes);
    file.field("storage.replays_mb", chosen.replaysMegabytes, 0, Preferences::maxMegabytes);
}

template <class File, class Unfinished>
void plainUnfinished(File& file, Unfinished& match) {
    file.field("unfinished.night", match.night, 0, anyCount);
    file.field("unfinished.slot", match.slot, 0, 1);
}

template <class File, class Info>
void plainSavedMatch(File& file, Info& match) {
    file.field("started.rules", match.rules);
    file.field("started.seed", match.seed);
    file.field("started.map_changed", match.mapChanged, 0, anyTime);
    file.field("started.rules_changed", match.rulesChanged, 0, anyTime);
    file.field("started.mods_changed", match.modsChanged, 0, anyTime);
    file.field("map_name", match.mapName);
    file.field("night", match.night, 0, anyCount);
    file.field("seconds", match.seconds, 0, anyCount);
    file.field("played_at", match.playedAt, 0, anyTime);
    file.field("over", match.over);
    file.field("fault", match.fault);
}

void readChoice(const FieldReader& file, const std::string& table, MatchOptions& choice) {
    file.field(table + ".map", choice.map);
    file.field(table + ".allies", choice.allies, 0, maxPlayers);
    file.field(table + ".challenge", choice.challenge);
    choice.mutators = file.texts(table + ".mutators");
    for (std::string& name : choice.mutators) name = canonicalName(name);
    file.name(table + ".mode", choice.mode, modeNamed, "survival, hunt or versus");
    file.name(table + ".difficulty", choice.difficulty, difficultyNamed, "easy, normal or hard");
}

void writeChoice(FieldWriter& file, const std::string& table, const MatchOptions& choice) {
    file.field(table + ".map", choice.map);
    file.field(table + ".allies", choice.allies);
    if (!choice.challenge.empty()) file.field(table + ".challenge", choice.challenge);
    if (!choice.mutators.empty()) file.field(table + ".mutators", arrayOf(choice.mutators));
    if (choice.mode) file.field(table + ".mode", nameOf(*choice.mode));
    file.field(table + ".difficulty", nameOf(choice.difficulty));
}

void noteUnknownKeys(const toml::table& table, const toml::table& known, const std::string& prefix,
                     FileFaults& faults) {
    for (const auto& [key, node] : table) {
        const std::string name = canonicalName(key.str());
        const toml::node* meant = known.get(name);
        if (meant == nullptr) faults.add(key.source(), fmt::format("there is no setting called {}{}", prefix, name));
        if (meant != nullptr && meant->is_table() && node.is_table()) {
            noteUnknownKeys(*node.as_table(), *meant->as_table(), name + ".", faults);
        }
    }
}

/// `none` is the word that stands for no size.
void readSize(const FieldReader& file, std::string_view path, std::optional<Resolution>& size, std::string_view none) {
    const toml::node* node = file.find(path);
    if (node == nullptr || canonicalName(node->value_or(std::string_view())) == none) return;
    file.name(path, size, resolutionNamed, fmt::format(R"("{}", or a size of at least "800x600")", none));
}

void readBindings(const FieldReader& file, Bindings& bindings) {
    for (const ActionRow& row : actionRows()) {
        const std::string path = fmt::format("keys.{}", row.name);
        const toml::node* node = file.find(path);
        if (node == nullptr) continue;
        std::vector<std::string> names = file.texts(path);
        if (names.size() > row.defaults.size()) file.refuse(*node, path, "three keys at most");
        // Where texts() has refused something, the action keeps its default keys.
        if (!node->is_string() && (!node->is_array() || node->as_array()->size() != names.size())) continue;
        names.resize(row.defaults.size());
        for (std::size_t slot = 0; slot < names.size(); ++slot) {
            const std::optional<Key> key = keyNamed(names[slot]);
            if (key && !Bindings::reserved(*key)) {
                bindings.bind(row.action, slot, *key);
            } else {
                file.refuse(*node, path, fmt::format("keys that can be bound, not \"{}\"", names[slot]));
            }
        }
    }
}

/// A file from before these actions may have given their keys to others.
void bindLaterActions(const FieldReader& file, Bindings& bindings) {
    for (const Action action : {Action::Village, Action::Bell, Action::Ability}) {
        if (file.find(fmt::format("keys.{}", actionRows()[rowOf(action)].name)) != nullptr) continue;
        // The next building borrows this button back, so it goes on doing what it did.
        const Key shared = bindings.nextBuildingButton();
        if (action == Action::Ability && onGamepad(shared)) bindings.bind(action, gamepadSlot, shared);
        bindings.bindSpareKeys(action);
    }
}

MapPlayed readMapPlayed(const FieldReader& file) {
    MapPlayed map{.overview = {file.texts("rows")}};
    file.field("name", map.name);
    file.field("nights_cleared", map.nightsCleared, 0, anyCount);
    const auto ragged = [&](const std::string& row) { return row.empty() || std::ssize(row) != map.overview.width(); };
    if (std::ranges::any_of(map.overview.rows, ragged) ||
        std::max(map.overview.width(), map.overview.height()) > MapOverview::maxCells) {
        file.refuse(*file.find("rows"), "rows", fmt::format("of one length, and at most {}", MapOverview::maxCells));
        map.overview = {};
    }
    return map;
}

void readRecords(const FieldReader& file, PlayerProgress& progress) {
    for (const FieldReader& stage : file.items("stages")) {
        std::string name;
        stage.field("name", name);
        StageRecord& record = progress.stages[canonicalName(name)];
        stage.name("hardest", record.hardest, difficultyNamed, "easy, normal or hard");
        stage.field("score", record.score, 0, anyCount);
    }
    for (const FieldReader& day : file.items("days")) {
        int seed = 0;
        day.field("seed", seed, 0, anyCount);
        day.field("score", progress.days[seed].score, 0, anyCount);
        day.field("nights_cleared", progress.days[seed].nightsCleared, 0, anyCount);
    }
}

void writeRecords(FieldWriter& file, const PlayerProgress& progress) {
    toml::array stages;
    for (const auto& [name, record] : progress.stages) {
        stages.push_back(toml::table{{"name", name}, {"hardest", nameOf(record.hardest)}, {"score", record.score}});
    }
    file.field("stages", std::move(stages));
    toml::array days;
    for (const auto& [seed, record] : progress.days) {
        days.push_back(toml::table{{"seed", seed}, {"score", record.score}, {"nights_cleared", record.nightsCleared}});
    }
    file.field("days", std::move(days));
}

} // namespace

Parsed<Preferences> parsePreferences(std::string_view text, const std::string& fileName, const KeyboardLayout& layout) {
    const toml::table table = parseVersioned(text, fileName, settingsVersion);
    FileFaults faults(fileName);
    const FieldReader file(table, faults);
    Preferences preferences;
    plainPreferences(file, preferences);
    preferences.mods = file.texts("play.mods");
    readSize(file, "display.resolution", preferences.display.resolution, desktopResolution);
    readSize(file, "display.window", preferences.windowSize, chosenResolution);
    int version = 1;
    file.field("version", version, 1, settingsVersion);
    if (version == 1) preferences.bindings = firstDefaults(layout);
    readBindings(file, preferences.bindings);
    if (version == 1) preferences.bindings = boundByPosition(preferences.bindings, layout);
    bindLaterActions(file, preferences.bindings);
    noteUnknownKeys(table, toml::parse(toToml(Preferences{})), "", faults);
    return {preferences, faults.listed()};
}

std::string toToml(const Preferences& preferences) {
    FieldWriter file(settingsVersion);
    plainPreferences(file, preferences);
    file.field("play.mods", arrayOf(preferences.mods));
    const std::optional<Resolution>& resolution = preferences.display.resolution;
    file.field("display.resolution", resolution ? nameOf(*resolution) : std::string(desktopResolution));
    const std::optional<Resolution>& window = preferences.windowSize;
    file.field("display.window", window ? nameOf(*window) : std::string(chosenResolution));
    for (const ActionRow& row : actionRows()) {
        toml::array names;
        for (const Key key : preferences.bindings.keysOf(row.action)) names.push_back(nameOf(key));
        file.field(fmt::format("keys.{}", row.name), std::move(names));
    }
    return file.text();
}

Parsed<PlayerProgress> parseProgress(std::string_view text, const std::string& fileName) {
    const toml::table table = parseVersioned(text, fileName, progressVersion);
    FileFaults faults(fileName);
    const FieldReader file(table, faults);
    PlayerProgress progress{.servers = file.texts("servers"), .favourites = file.texts("favourites")};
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
    readRecords(file, progress);
    return {progress, faults.listed()};
}

std::string toToml(const PlayerProgress& progress) {
    FieldWriter file(progressVersion);
    file.field("nights_cleared", progress.nightsCleared);
    file.field("creatures_met", arrayOf(progress.creaturesMet));
    file.field("lessons", arrayOf(progress.lessons));
    file.field("servers", arrayOf(progress.servers));
    file.field("favourites", arrayOf(progress.favourites));
    toml::array quests;
    for (const auto& [name, best] : progress.quests) quests.push_back(toml::table{{"name", name}, {"best", best}});
    file.field("quests", std::move(quests));
    toml::array maps;
    for (const MapPlayed& map : progress.maps) {
        maps.push_back(toml::table{
            {"name", map.name}, {"nights_cleared", map.nightsCleared}, {"rows", arrayOf(map.overview.rows)}});
    }
    file.field("maps", std::move(maps));
    if (const std::optional<UnfinishedMatch>& match = progress.unfinished) {
        plainUnfinished(file, *match);
        writeChoice(file, "unfinished", match->choice);
    }
    writeChoice(file, "last_match", progress.lastMatch);
    writeRecords(file, progress);
    return file.text();
}

Parsed<SavedMatchInfo> parseSavedMatchInfo(std::string_view text, const std::string& fileName) {
    const toml::table table = parseVersioned(text, fileName);
    FileFaults faults(fileName);
    const FieldReader file(table, faults);
    SavedMatchInfo match;
    plainSavedMatch(file, match);
    match.mods = file.texts("started.mods");
    readChoice(file, "started", match.choice);
    return {match, faults.listed()};
}

std::string toToml(const SavedMatchInfo& match) {
    FieldWriter file;
    plainSavedMatch(file, match);
    file.field("started.mods", arrayOf(match.mods));
    writeChoice(file, "started", match.choice);
    return file.text();
}

} // namespace stockade
