#include "server/content/mapgen/map_generator.hpp"

#include "server/content/mapgen/fairness.hpp"
#include "server/content/mapgen/lands.hpp"
#include "shared/world/ids.hpp"

#include <fmt/core.h>

#include <cassert>
#include <stdexcept>

namespace stockade::mapgen {
namespace {

constexpr int maxAttempts = 200;

/// In the order of Land.
constexpr std::array<void (*)(Sketch&), landNames.size()> painters{drawForest, drawRiver, drawPass, drawMarsh};

constexpr std::array<std::array<std::string_view, 12>, landNames.size()> nameStarts{{
    {"thorn", "oak", "hazel", "briar", "ash", "fern", "holly", "badger", "owl", "bramble", "yew", "fox"},
    {"otter", "willow", "swan", "mill", "silver", "trout", "alder", "pike", "amber", "teal", "withy", "long"},
    {"raven", "flint", "storm", "eagle", "frost", "slate", "wolf", "grey", "cairn", "goat", "wind", "iron"},
    {"heron", "sedge", "mist", "rush", "toad", "peat", "eel", "moss", "crane", "gloam", "reed", "newt"},
}};

constexpr std::array<std::array<std::string_view, 8>, landNames.size()> nameEnds{{
    {"wick", "den", "hurst", "combe", "shaw", "dell", "bury", "mere"},
    {"brook", "ford", "mead", "bourne", "bank", "wick", "bridge", "wade"},
    {"crag", "fell", "horn", "scar", "gate", "ridge", "dale", "peak"},
    {"mere", "fen", "wick", "holm", "pool", "dyke", "ley", "carr"},
}};

std::string placeName(Land land, Random& random) {
    const auto pick = [&](const auto& words) { return words[random.below(static_cast<int>(words.size()))]; };
    const std::string_view start = pick(nameStarts[rowOf(land)]);
    const std::string_view end = pick(nameEnds[rowOf(land)]);
    return fmt::format("{}{}_{}", start, end, landNames[rowOf(land)]);
}

Level levelOf(const Sketch& sketch, Land land) {
    Level level{
        .mode = Mode::Survival, .ground = Grid(sketch.side, sketch.side), .land = std::string(landNames[rowOf(land)])};
    sketch.ground.forEachTile([&](Tile tile) {
        level.ground.setTerrain(tile, sketch.ground[tile]);
        if (sketch.cover[tile] == Cover::Tree) level.objects.push_back({.kind = "tree", .position = centreOf(tile)});
    });
    level.objects.insert(level.objects.end(), sketch.objects.begin(), sketch.objects.end());
    return level;
}

} // namespace

Level generateMap(const Recipe& recipe) {
    assert(recipe.side >= minSide && recipe.side <= maxSide);
    const Land land = recipe.land.value_or(landOfSeed(recipe.seed));
    Random random(scramble(recipe.seed) + rowOf(land));
    const std::string name = placeName(land, random);
    std::string_view fault;
    for (int attempt = 0; attempt < maxAttempts; ++attempt) {
        Sketch sketch(recipe.side, random.next());
        painters[rowOf(land)](sketch);
        Level level = levelOf(sketch, land);
        level.name = name;
        fault = unfairness(level);
        if (fault.empty()) return level;
    }
    throw std::runtime_error(fmt::format("seed {} gives no fair {} of {} tiles: {}", recipe.seed,
                                         landNames[rowOf(land)], recipe.side, fault));
}

} // namespace stockade::mapgen
