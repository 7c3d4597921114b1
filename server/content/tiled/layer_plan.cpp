#include "server/content/tiled/layer_plan.hpp"

#include "server/content/tiled/vocabulary.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace stockade::tiled {
namespace {

constexpr int farthestTile = 100'000'000;
constexpr int chunkSlack = 128; ///< Chunks overhang the tiles in them, on both sides.

/// To the nearest whole tile. A shift of just half a tile is for the look of it, and moves nothing.
int wholeTiles(double pixels, double tileSize) {
    const double tiles = std::clamp<double>(pixels / tileSize, -farthestTile, farthestTile);
    return static_cast<int>(std::copysign(std::ceil(std::abs(tiles) - 0.5), tiles));
}

TileRange rangeOf(const Element& element, Tile first, int minSide) {
    const Tile size{element.required("width", minSide, farthestTile),
                    element.required("height", minSide, farthestTile)};
    return {first, first + size};
}

class Planner {
public:
    Planner(const Element& map, const Project& project, const Limits& limits) : project_(project), limits_(limits) {
        plan_.infinite = map.flag("infinite").value_or(false);
        plan_.declared = rangeOf(map, {}, plan_.infinite ? 0 : 1);
        if (!plan_.infinite) {
            checkSize(map, plan_.declared, limits);
            plan_.reach = plan_.declared;
        }
        plan_.tileSize = {static_cast<double>(map.required("tilewidth", 1, static_cast<int>(farthest))),
                          static_cast<double>(map.required("tileheight", 1, static_cast<int>(farthest)))};
        addGroup({.element = map}, 0);
        if (plan_.reach.area() == 0) {
            checkSize(map, plan_.declared, limits);
            plan_.reach = plan_.declared;
        }
    }

    LayerPlan take() { return std::move(plan_); }

private:
    void addGroup(const Layer& group, int depth) {
        if (depth > deepestNesting) {
            group.element.fail(fmt::format("groups are nested deeper than the limit of {}", deepestNesting));
        }
        group.element.forEachChild([&](const Element& child) {
            if (child.tag() == "group") addGroup(layerIn(group, child), depth + 1);
            if (child.tag() == "layer") addTileLayer(layerIn(group, child));
            if (child.tag() == "objectgroup") plan_.objectLayers.push_back(layerIn(group, child));
            if (child.tag() == "imagelayer") plan_.imageLayers.push_back(layerIn(group, child));
        });
    }

    [[nodiscard]] Layer layerIn(const Layer& group, const Element& element) const {
        const std::string name = element.name("name");
        const std::string canonical = canonicalName(name);
        Traits traits = project_.resolve(traitsOf(element, Owner::Layer, project_));
        if (!traits.blocks && namesBarrier(name)) traits.blocks = true;
        const auto factor = [&](const char* key) { return element.number(key, -farthest, farthest).value_or(1); };
        return {.element = element,
                .name = name,
                .offset = group.offset + pointIn(element, "offsetx", "offsety"),
                .hidden = group.hidden || isHidden(element).value_or(false),
                .parallax = group.parallax || factor("parallaxx") != 1 || factor("parallaxy") != 1,
                .walls = group.walls || canonical == "walls" || canonical == "collision",
                .traits = inherit(std::move(traits), group.traits),
                .namedAsBlocked = group.namedAsBlocked || suggestsBarrier(name),
                .level = plan_.objectLayers.size()};
    }

    void addTileLayer(Layer layer) {
        const Element data = layer.element.child("data").value_or(layer.element); // In JSON a layer holds its own.
        const Point start = pointIn(layer.element, "x", "y");                     // In tiles.
        layer.offset = layer.offset + start * plan_.tileSize;
        const Tile shift{wholeTiles(layer.offset.x, plan_.tileSize.x), wholeTiles(layer.offset.y, plan_.tileSize.y)};

        data.forEach("chunk", [&](const Element& chunk) {
            const Tile corner{chunk.required("x", -farthestTile, farthestTile),
                              chunk.required("y", -farthestTile, farthestTile)};
            addPatch(layer, {data, chunk, rangeOf(chunk, corner + shift, 1)});
        });
        const bool emptyAndInfinite = plan_.infinite && data.content().empty();
        if (layer.patches.empty() && !emptyAndInfinite) {
            const bool sized = !layer.element.text("width").empty();
            const TileRange mapSized{shift, shift + plan_.declared.end};
            addPatch(layer, {data, data, sized ? rangeOf(layer.element, shift, 1) : mapSized});
        }
        plan_.tileLayers.push_back(std::move(layer));
    }

    void addPatch(Layer& layer, const Patch& patch) {
        checkSize(patch.holder, patch.range, limits_);
        cells_ += patch.range.area();
        if (cells_ > limits_.cells) {
            patch.holder.fail(fmt::format("the layers together are over the limit of {} tiles", limits_.cells));
        }
        if (plan_.infinite) {
            plan_.reach = plan_.reach.with(patch.range);
            checkSize(patch.holder, plan_.reach, limits_, chunkSlack);
        }
        layer.patches.push_back(patch);
    }

    const Project& project_;
    const Limits& limits_;
    LayerPlan plan_;
    std::size_t cells_ = 0;
};

} // namespace

LayerPlan planLayers(const Element& map, const Project& project, const Limits& limits) {
    return Planner(map, project, limits).take();
}

void checkSize(const Element& owner, TileRange range, const Limits& limits, int slack) {
    if (std::max(range.width(), range.height()) <= limits.side + slack) return;
    owner.fail(fmt::format("a width and height of {}x{} tiles is over the limit of {}x{}", range.width(),
                           range.height(), limits.side, limits.side));
}

} // namespace stockade::tiled
