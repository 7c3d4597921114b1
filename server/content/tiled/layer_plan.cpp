#include "server/content/tiled/layer_plan.hpp"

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

TileRange rangeOf(const Element& element, Tile first, int leastSide) {
    const Tile size{element.required("width", leastSide, farthestTile),
                    element.required("height", leastSide, farthestTile)};
    return {first, first + size};
}

class Planner {
public:
    Planner(const Element& map, const Limits& limits) : limits_(limits) {
        plan_.infinite = map.flag("infinite").value_or(false);
        plan_.declared = rangeOf(map, {}, plan_.infinite ? 0 : 1);
        if (!plan_.infinite) {
            checkSize(map, plan_.declared, limits);
            plan_.reach = plan_.declared;
        }
        plan_.tileSize = {static_cast<double>(map.required("tilewidth", 1, static_cast<int>(farthest))),
                          static_cast<double>(map.required("tileheight", 1, static_cast<int>(farthest)))};
        addGroup({.element = map}, 0);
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
        });
    }

    static Layer layerIn(const Layer& group, const Element& element) {
        const std::string name = element.name("name");
        const std::string canonical = canonicalName(name);
        return {.element = element,
                .name = name,
                .offset = group.offset + pointIn(element, "offsetx", "offsety"),
                .hidden = group.hidden || !element.flag("visible").value_or(true),
                .walls = group.walls || canonical == "walls" || canonical == "collision"};
    }

    void addTileLayer(Layer layer) {
        const std::optional<Element> data = layer.element.child("data");
        if (!data) layer.element.fail("it has no data");
        const Tile shift{wholeTiles(layer.offset.x, plan_.tileSize.x), wholeTiles(layer.offset.y, plan_.tileSize.y)};

        data->forEach("chunk", [&](const Element& chunk) {
            const Tile corner{chunk.required("x", -farthestTile, farthestTile),
                              chunk.required("y", -farthestTile, farthestTile)};
            addPatch(layer, {*data, chunk, rangeOf(chunk, corner + shift, 1)});
        });
        const bool emptyAndInfinite = plan_.infinite && data->content().empty() && !data->child("tile");
        if (layer.patches.empty() && !emptyAndInfinite) {
            const bool sized = !layer.element.text("width").empty();
            const TileRange mapSized{shift, shift + plan_.declared.end};
            addPatch(layer, {*data, *data, sized ? rangeOf(layer.element, shift, 1) : mapSized});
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

    const Limits& limits_;
    LayerPlan plan_;
    std::size_t cells_ = 0;
};

} // namespace

TileRange TileRange::with(TileRange other) const {
    if (area() == 0) return other;
    if (other.area() == 0) return *this;
    return {{std::min(first.x, other.first.x), std::min(first.y, other.first.y)},
            {std::max(end.x, other.end.x), std::max(end.y, other.end.y)}};
}

LayerPlan planLayers(const Element& map, const Limits& limits) { return Planner(map, limits).take(); }

void checkSize(const Element& owner, TileRange range, const Limits& limits, int slack) {
    if (std::max(range.width(), range.height()) <= limits.side + slack) return;
    owner.fail(fmt::format("a width and height of {}x{} tiles is over the limit of {}x{}", range.width(),
                           range.height(), limits.side, limits.side));
}

} // namespace stockade::tiled
