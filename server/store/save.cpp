#include "server/store/save.hpp"

#include "server/store/zstd_lines.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sodium.h>

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(json& out, const std::optional<Value>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<Value>& value) {
        value = in.is_null() ? std::nullopt : std::optional(in.get<Value>());
    }
};

namespace stockade {

// These names are the stored format. A field that a save lacks keeps its default.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Vec2, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedSeat, player, identity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LevelObject, kind, position, facing, health, shootEvery)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tally, score, kills, deaths, damage, wood, built, repaired, revives)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SavedThing, kind, position, home, facing, health, maxHealth, inWave,
                                                wood, indoors, shootEvery, name, strength, summoned, duty)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SavedPlayer, id, name, computer, position, health, upgrades, picksDue,
                                                tally, role, abilityReadyAt, lifeSpentOnNight)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedTrade, kind, wanted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedTower, kind, position, certainty)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedMemory, towers, deaths, witnessedDeaths, witnessedTowers, waveSize)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedDirector, lag, held, stress, pace, paceBegan, sources)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Errand, type, outcome, site, place, progress, carrier, alarmed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AbsentPlayer, identity, character)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChronicleLine, subject, player, name, samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChronicleNight, night, dusk, dawn)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChronicleMoment, tick, topic, night, text, repeats)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Chronicle, seed, land, firstNight, began, ended, sampleTicks, lines,
                                                nights, moments, wallsLost, buildingsLost, villagersLost)
// Each of a match's things has a line of its own, so that a horde is never held as one tree of JSON.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SavedMatch, tick, phase, outcome, phaseBegan, night, wood, players,
                                                stone, bell, trades, errand, memory, director, modMemories, chronicle)

namespace {

using Json = nlohmann::json;

constexpr std::string_view terrainLetters = ".:_~#"; ///< In the order of Terrain.

/// A path is stored as an array of bytes, since it need not be UTF-8, as a JSON string must.
using PathBytes = std::vector<std::uint8_t>;

PathBytes bytesOf(const std::string& path) { return {path.begin(), path.end()}; }
std::string pathOf(const PathBytes& bytes) { return {bytes.begin(), bytes.end()}; }

Json jsonOf(const MatchSettings& settings) {
    Json maps = Json::array();
    for (const std::string& map : settings.maps) maps.push_back(bytesOf(map));
    return {{"maps", maps}, {"mode", settings.mode}, {"rulesFile", bytesOf(settings.rulesFile)}};
}

MatchSettings settingsFrom(const Json& saved) {
    MatchSettings settings{.mode = saved.at("mode").get<std::optional<Mode>>(),
                           .rulesFile = pathOf(saved.at("rulesFile"))};
    for (const Json& map : saved.at("maps")) settings.maps.push_back(pathOf(map));
    return settings;
}

std::string base64Of(const std::string& bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

std::string fromBase64(const std::string& text) {
    std::string bytes(text.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                          nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
        throw BadInput("the saved match is damaged: a mod's file is not base64");
    }
    bytes.resize(size);
    return bytes;
}

Json jsonOf(const Mod& mod) {
    Json files = Json::object();
    for (const ModFile& file : mod.files) files[file.path] = base64Of(file.bytes);
    return {{"name", mod.name},   {"title", mod.title}, {"version", mod.version},
            {"about", mod.about}, {"needs", mod.needs}, {"files", std::move(files)}};
}

std::shared_ptr<const Mod> modFrom(const Json& saved) {
    Mod mod{.name = saved.at("name"),
            .title = saved.at("title"),
            .version = saved.at("version"),
            .about = saved.at("about"),
            .needs = saved.at("needs"),
            .folder = saved.at("name")};
    for (const auto& [path, bytes] : saved.at("files").items()) mod.files.push_back({path, fromBase64(bytes)});
    return std::make_shared<Mod>(std::move(mod));
}

std::vector<std::string> terrainRows(const Grid& ground) {
    std::vector<std::string> rows(ground.height());
    for (int y = 0; y < ground.height(); ++y) {
        for (int x = 0; x < ground.width(); ++x) rows[y] += terrainLetters[rowOf(ground.terrain({x, y}))];
    }
    return rows;
}

Grid groundOf(const std::vector<std::string>& rows) {
    if (rows.empty() || rows.size() > maxMapSide || rows[0].empty() || rows[0].size() > maxMapSide) {
        throw BadInput("the saved map has an impossible size");
    }
    Grid ground(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int y = 0; y < ground.height(); ++y) {
        for (int x = 0; x < ground.width(); ++x) {
            const std::size_t terrain = terrainLetters.find(rows[y].at(x));
            if (terrain == std::string_view::npos) throw BadInput("the saved map has an unknown terrain");
            ground.setTerrain({x, y}, static_cast<Terrain>(terrain));
        }
    }
    return ground;
}

std::string lineOf(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Version 1 had the map's path as a string and its objects in the heading, and kept no absent players or settings.
void migrateFromVersion1(Json& heading, std::vector<LevelObject>& objects) {
    heading["map"] = bytesOf(heading.at("map"));
    heading.at("level").at("objects").get_to(objects);
    heading["level"]["objects"] = 0;
    heading["absent"] = Json::array();
    heading["settings"] = nullptr;
}

Save readSave(ZstdLineReader& lines) {
    Json heading = Json::parse(lines.read().value());
    if (heading.at("version") > saveVersion) throw BadInput("the saved match is from a newer version of Stockade");
    std::vector<LevelObject> objects;
    if (heading.at("version") == 1) migrateFromVersion1(heading, objects);
    const Json& level = heading.at("level");
    for (std::size_t left = level.at("objects"); left > 0; --left) objects.push_back(Json::parse(lines.read().value()));
    Save save{.map = pathOf(heading.at("map")),
              .level = std::make_shared<Level>(Level{.name = level.at("name"),
                                                     .mode = level.at("mode").get<std::optional<Mode>>(),
                                                     .ground = groundOf(level.at("rows")),
                                                     .objects = std::move(objects),
                                                     .land = level.value("land", "")}),
              .rules = heading.at("rules"),
              .mode = heading.at("mode"),
              .difficulty = heading.at("difficulty"),
              .seed = heading.at("seed"),
              .match = heading.at("match"),
              .seats = heading.at("seats"),
              .absent = heading.at("absent")};
    if (!heading.at("settings").is_null()) save.settings = settingsFrom(heading.at("settings"));
    for (int left = heading.value("mods", 0); left > 0; --left) {
        save.mods.push_back(modFrom(Json::parse(lines.read().value())));
    }
    while (const auto line = lines.read()) save.match.things.push_back(Json::parse(*line));
    return save;
}

} // namespace

std::string encodeSave(const Save& save) {
    const Level& level = *save.level;
    ZstdLineWriter lines;
    lines.write(lineOf({
        {"version", saveVersion},
        {"map", bytesOf(save.map)},
        {"level",
         {{"name", level.name},
          {"mode", level.mode},
          {"land", level.land},
          {"rows", terrainRows(level.ground)},
          {"objects", level.objects.size()}}},
        {"rules", save.rules},
        {"mods", save.mods.size()},
        {"mode", save.mode},
        {"difficulty", save.difficulty},
        {"seed", save.seed},
        {"match", save.match},
        {"seats", save.seats},
        {"absent", save.absent},
        {"settings", save.settings ? jsonOf(*save.settings) : Json()},
    }));
    for (const LevelObject& object : level.objects) lines.write(lineOf(object));
    for (const auto& mod : save.mods) lines.write(lineOf(jsonOf(*mod)));
    for (const SavedThing& thing : save.match.things) lines.write(lineOf(thing));
    return lines.finish();
}

Save decodeSave(std::string_view bytes) {
    try {
        ZstdLineReader lines(bytes);
        return readSave(lines);
    } catch (const BadInput&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& fault) {
        throw BadInput(fmt::format("the saved match is damaged: {}", fault.what()));
    }
}

} // namespace stockade
