#include "server/store/save.hpp"

#include "shared/world/bad_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <zstd.h>

#include <sstream>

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
                                                wood, indoors, shootEvery, name, strength, summoned)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SavedPlayer, id, name, computer, position, health, upgrades, picksDue,
                                                tally)
// Its things have a line each, so that a horde is never held as one tree of JSON.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SavedMatch, tick, phase, outcome, phaseBegan, night, wood, players)

namespace {

using Json = nlohmann::json;

constexpr std::size_t mostSaveBytes = std::size_t{1} << 30;
constexpr std::string_view terrainLetters = ".:_~#"; ///< In the order of Terrain.

std::string compressed(std::string_view text) {
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string bytes(ZSTD_compressBound(text.size()), '\0');
    bytes.resize(ZSTD_compress2(context.get(), bytes.data(), bytes.size(), text.data(), text.size()));
    return bytes;
}

std::string expanded(std::string_view bytes) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > mostSaveBytes) throw BadInput("the saved match is damaged");
    std::string text(size, '\0');
    if (ZSTD_decompress(text.data(), text.size(), bytes.data(), bytes.size()) != size) {
        throw BadInput("the saved match is damaged");
    }
    return text;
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

std::string lineOf(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

Save saveFrom(const Json& heading) {
    if (heading.at("version") > saveVersion) throw BadInput("the saved match is from a newer version of Stockade");
    const Json& level = heading.at("level");
    return {.map = heading.at("map"),
            .level = std::make_shared<Level>(Level{.name = level.at("name"),
                                                   .mode = level.at("mode").get<std::optional<Mode>>(),
                                                   .ground = groundOf(level.at("rows")),
                                                   .objects = level.at("objects")}),
            .rules = heading.at("rules"),
            .mode = heading.at("mode"),
            .difficulty = heading.at("difficulty"),
            .seed = heading.at("seed"),
            .match = heading.at("match"),
            .seats = heading.at("seats")};
}

} // namespace

std::string encodeSave(const Save& save) {
    const Level& level = *save.level;
    std::string text = lineOf({
        {"version", saveVersion},
        {"map", save.map},
        {"level",
         {{"name", level.name}, {"mode", level.mode}, {"rows", terrainRows(level.ground)}, {"objects", level.objects}}},
        {"rules", save.rules},
        {"mode", save.mode},
        {"difficulty", save.difficulty},
        {"seed", save.seed},
        {"match", save.match},
        {"seats", save.seats},
    });
    for (const SavedThing& thing : save.match.things) text += lineOf(thing);
    return compressed(text);
}

Save decodeSave(std::string_view bytes) {
    std::istringstream lines(expanded(bytes));
    std::string line;
    try {
        std::getline(lines, line);
        Save save = saveFrom(Json::parse(line));
        while (std::getline(lines, line)) save.match.things.push_back(Json::parse(line));
        return save;
    } catch (const BadInput&) {
        throw;
    } catch (const std::exception& fault) {
        throw BadInput(fmt::format("the saved match is damaged: {}", fault.what()));
    }
}

} // namespace stockade
