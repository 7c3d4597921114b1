#include "server/content/tiled/terrain_sets.hpp"

#include "server/content/tiled/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace stockade::tiled {
namespace {

using Terrains = std::vector<std::shared_ptr<const BrushTerrain>>;
using Labels = std::vector<int>; ///< For each corner or edge, the number of a terrain from 1, or 0 for none.

std::shared_ptr<const BrushTerrain> terrainOf(const Element& element, const Project& project) {
    BrushTerrain terrain{element.name("name"), project.resolve(traitsOf(element, Owner::Layer, project))};
    if (!terrain.traits.terrain) terrain.traits.terrain = terrainNamed(canonicalName(terrain.name));
    if (!terrain.traits.blocks && namesBarrier(terrain.name)) terrain.traits.blocks = true;
    return std::make_shared<BrushTerrain>(std::move(terrain));
}

int weightOf(const BrushTerrain& terrain) {
    const Traits& traits = terrain.traits;
    if (traits.blocks == true || !traits.places.empty()) return 3;
    if (traits.terrain) return stopsWalkers(*traits.terrain) ? 3 : 1;
    return suggestsBarrier(terrain.name) ? 2 : 0;
}

Labels labelsIn(const Element& tile, const char* key, std::size_t count, int first) {
    const std::string_view text = tile.text(key);
    Labels labels;
    if (std::uint32_t packed = 0; text.starts_with("0x")) { // Before Tiled 1.5: four bits for each.
        std::from_chars(text.begin() + 2, text.end(), packed, 16);
        for (; labels.size() < count; packed >>= 4U) labels.push_back(static_cast<int>(packed & 0xFU));
        return labels;
    }
    std::vector<std::string_view> parts = partsOf(text, ',');
    parts.resize(count);
    for (const std::string_view part : parts) {
        const std::optional<double> number = part.empty() ? first - 1 : numberIn(part);
        if (!number || std::abs(*number) > farthest) {
            tile.failIn(key, fmt::format("{} is {}, but must be a list of numbers", key, excerpt(text)));
        }
        labels.push_back(static_cast<int>(*number) + 1 - first);
    }
    return labels;
}

class Chooser {
public:
    void label(Gid tile, const Labels& labels, const Terrains& terrains) {
        for (const int label : labels) {
            if (label < 1 || label > std::ssize(terrains)) continue;
            if (2 * std::ranges::count(labels, label) < std::ssize(labels)) continue;
            std::shared_ptr<const BrushTerrain>& best = chosen[tile];
            if (!best || weightOf(*terrains[label - 1]) > weightOf(*best)) best = terrains[label - 1];
        }
    }

    void readWangSet(const Element& set, const Project& project) {
        // Corners and edges had lists of their own before Tiled 1.5. JSON leaves out "wang".
        Terrains corners;
        Terrains edges;
        set.forEachChild([&](const Element& colour) {
            if (!colour.tag().ends_with("color")) return;
            const auto terrain = terrainOf(colour, project);
            if (!colour.tag().ends_with("edgecolor")) corners.push_back(terrain);
            if (!colour.tag().ends_with("cornercolor")) edges.push_back(terrain);
        });
        set.forEach("wangtile", [&](const Element& tile) {
            const Labels all = labelsIn(tile, "wangid", 8, 1); // Clockwise from the top edge.
            const Gid id = tile.required("tileid", 0, largestGid);
            label(id, {all[1], all[3], all[5], all[7]}, corners);
            label(id, {all[0], all[2], all[4], all[6]}, edges);
        });
    }

    std::map<Gid, std::shared_ptr<const BrushTerrain>> chosen;
};

} // namespace

std::map<Gid, std::shared_ptr<const BrushTerrain>> brushTerrainsOf(const Element& tileset, const Project& project) {
    Chooser chooser;
    Terrains old; // Before Tiled 1.5, a tileset had one list, and each tile named its corners.
    tileset.forEachChild([&](const Element& list) {
        list.forEach("wangset", [&](const Element& set) { chooser.readWangSet(set, project); });
        if (list.tag() != "terraintypes" && list.tag() != "terrains") return;
        list.forEach("terrain", [&](const Element& terrain) { old.push_back(terrainOf(terrain, project)); });
    });
    tileset.forEach("tile", [&](const Element& tile) {
        if (old.empty() || tile.text("terrain").empty()) return;
        chooser.label(tile.required("id", 0, largestGid), labelsIn(tile, "terrain", 4, 0), old);
    });
    return std::move(chooser.chosen);
}

} // namespace stockade::tiled
