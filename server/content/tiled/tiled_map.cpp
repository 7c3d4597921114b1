// Reading a Tiled map.
//
// Tiled has many ways to draw the same thing, and no fixed way to say that ground is blocked. Whatever a maker draws
// must either take effect or be warned of, while plain decoration passes in silence. Tile layers are painted on a
// canvas first, since they decide where an infinite map ends; object layers follow.
#include "server/content/tiled/tiled_map.hpp"

#include "server/content/mapgen/land.hpp"
#include "server/content/tiled/object_layers.hpp"
#include "server/content/tiled/tile_layers.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::tiled {
namespace {

void checkOrientation(const Element& map) {
    const std::string_view orientation = map.text("orientation");
    if (orientation.empty() || orientation == "orthogonal") return;
    map.failIn("orientation",
               fmt::format("its orientation is {}, but only orthogonal maps can be played", excerpt(orientation)));
}

void readProperties(const Element& map, const Project& project, Level& level, Report& report) {
    const Traits traits = project.resolve(traitsOf(map, Owner::Map, project));
    for (const std::string& doubt : traits.doubts) report.warn("the map " + doubt);
    level.mode = modeNamed(traits.mode);
    if (!level.mode && !traits.mode.empty()) {
        report.warn(
            fmt::format("the map's mode is {}, which is none of survival, hunt and versus", excerpt(traits.mode)));
    }
    if (std::ranges::count(mapgen::landNames, traits.land) > 0) {
        level.land = traits.land;
    } else if (!traits.land.empty()) {
        report.warn(
            fmt::format("the map's land is {}, which is none of forest, river, pass and marsh", excerpt(traits.land)));
    }
}

void checkLayers(const LayerPlan& plan, const Project& project, Report& report) {
    for (const auto* layers : {&plan.tileLayers, &plan.objectLayers}) {
        for (const Layer& layer : *layers) {
            for (const std::string& doubt : layer.traits.doubts) report.warn(layer.label() + " " + doubt);
            if (const std::string_view meant = project.meantBy(layer.traits.className); !meant.empty()) {
                report.warn(fmt::format("{} has the unknown class {}; the nearest known is {}", layer.label(),
                                        excerpt(layer.traits.className), meant));
            }
        }
    }
    for (const Layer& layer : plan.imageLayers) {
        const bool pictured = layer.element.child("image") || !layer.element.text("image").empty();
        const bool meantToBlock = layer.traits.blocks == true || layer.traits.terrain;
        if (!pictured || (!meantToBlock && (layer.hidden || layer.traits.blocks == false))) continue;
        report.warn(layer.label() + " is an image, which the game neither draws nor takes for terrain",
                    (layer.offset + pointIn(layer.element, "x", "y")) / plan.tileSize);
    }
}

} // namespace

LoadedMap readMap(const MapFiles& files, const Rules& rules, const Limits& limits) {
    Library library(files.source, rules, limits);
    Report report;
    try {
        if (files.project) library.openProject(*files.project);
    } catch (const BadInput& error) { // The map does not name the project, and may have no need of it.
        report.warn(fmt::format("the defaults of the project's classes are not all read: {}", error.what()));
    }
    const Project& project = library.project();
    const Document document = library.openMap(files.map);
    const Element root = document.root();
    checkOrientation(root);

    LoadedMap map;
    readProperties(root, project, map.level, report);
    const LayerPlan plan = planLayers(root, project, limits);
    checkLayers(plan, project, report);
    const Palette palette = library.paletteOf(root);

    Canvas canvas(root, plan, limits);
    PaintedLayers painted = paintTileLayers(plan, palette, project, canvas, report);
    canvas.fixBounds();
    const bool shaped = placeObjectLayers(plan, palette, library, canvas, report);
    if (painted.scenery && !painted.blocks && !shaped) {
        report.warn(
            "no tile is rock or water, or collides, so all the ground is open grass, however it looks in Tiled");
    }
    canvas.finish(map.level, report);
    map.layers = std::move(painted.counts);
    report.writeTo(map, canvas.bounds().first);
    return map;
}

} // namespace stockade::tiled
