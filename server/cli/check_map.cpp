#include "server/cli/check_map.hpp"

#include "server/content/layered_rules.hpp"
#include "server/content/map_file.hpp"
#include "server/content/map_preview.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>

namespace stockade {
namespace {

std::vector<std::string> rowsOf(const Grid& ground) {
    std::vector<std::string> rows(ground.height(), std::string(ground.width(), '.'));
    for (int y = 0; y < ground.height(); ++y) {
        for (int x = 0; x < ground.width(); ++x) {
            if (ground.terrain({x, y}) == Terrain::Rock) rows[y][x] = '#';
            if (ground.terrain({x, y}) == Terrain::Water) rows[y][x] = '~';
        }
    }
    return rows;
}

void printMapAsJson(const LoadedMap& map, const MapSurvey& survey, const std::vector<std::string>& warnings) {
    using Json = nlohmann::ordered_json;
    Json objects = Json::array();
    for (const LevelObject& object : survey.objects) {
        Json entry{{"kind", object.kind}, {"x", object.position.x}, {"y", object.position.y}};
        if (object.facing) entry["facing"] = *object.facing;
        if (object.health) entry["health"] = *object.health;
        if (object.shootEvery) entry["shoot_every"] = *object.shootEvery;
        objects.push_back(std::move(entry));
    }
    Json layers = Json::array();
    for (const LayerCount& layer : map.layers) layers.push_back({{"name", layer.name}, {"tiles", layer.tiles}});

    Json report{{"width", map.level.ground.width()}, {"height", map.level.ground.height()}};
    report["mode"] = map.level.mode ? Json(nameOf(*map.level.mode)) : Json();
    report["land"] = map.level.land.empty() ? Json() : Json(map.level.land);
    report["rows"] = rowsOf(map.level.ground);
    report["objects"] = std::move(objects);
    report["layers"] = std::move(layers);
    report["warnings"] = warnings;
    fmt::print("{}\n", report.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void printMapAsText(const LoadedMap& map, Mode mode, const std::vector<std::string>& warnings) {
    fmt::print("{}: {}x{} tiles, for {}\n", map.level.name, map.level.ground.width(), map.level.ground.height(),
               nameOf(mode));
    if (!map.level.land.empty()) fmt::print("Its land is the {}.\n", map.level.land);
    for (const LayerCount& layer : map.layers) fmt::print("{:>9} tiles on layer \"{}\"\n", layer.tiles, layer.name);
    std::map<std::string, int> counts;
    for (const LevelObject& object : map.level.objects) ++counts[object.kind];
    for (const auto& [kind, count] : counts) fmt::print("{:>9} {}\n", count, kind);
    for (const std::string& warning : warnings) fmt::print("warning: {}\n", warning);
    if (warnings.empty()) fmt::print("No warnings.\n");
}

void writePreview(const std::filesystem::path& file, const Grid& ground, const MapSurvey& survey, const Rules& rules) {
    const std::string format = canonicalName(pathText(file.extension()));
    if (format != ".png" && format != ".svg") {
        throw BadInput(fmt::format("--preview {}: the name must end in .png or .svg", pathText(file)));
    }
    writeFile(file, format == ".png" ? previewPng(ground, survey, rules) : previewSvg(ground, survey, rules));
}

} // namespace

int checkMap(const CheckMapOptions& options) {
    const std::shared_ptr<const Rulebook> book = loadLayers(options.layers);
    const LoadedMap map = loadMap(mapAmong(book->mods, options.map), book->rules, options.seed);
    const Mode mode = intendedMode(map.level, options.mode);
    const std::vector<std::string> warnings = mapWarnings(map, book->rules, options.mode);
    MapSurvey survey = options.preview || options.json ? surveyMap(map.level, book->rules, mode) : MapSurvey{};
    for (const auto& [text, place] : map.warningPlaces) survey.flaws.push_back({text, place});

    if (options.preview) writePreview(*options.preview, map.level.ground, survey, book->rules);
    if (options.json) {
        printMapAsJson(map, survey, warnings);
    } else {
        printMapAsText(map, mode, warnings);
    }
    return 0;
}

} // namespace stockade
