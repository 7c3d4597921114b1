#include "server/match/populate.hpp"

#include "server/sim/spawning.hpp"
#include "server/sim/village/trades.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

bool isStructure(const Kind& kind) { return kind.role == Role::Building || kind.role == Role::Tree; }

bool isCreature(const Kind& kind) {
    return kind.role == Role::Monster || kind.role == Role::Villager || kind.role == Role::Dummy;
}

std::string describe(const LevelObject& object) {
    return fmt::format("the {} at ({:g}, {:g})", object.kind, object.position.x, object.position.y);
}

void placeStructure(World& world, KindId kind, const LevelObject& object, std::vector<std::string>& warnings) {
    const Footprint footprint = Footprint::around(object.position, world.rules[kind].side);
    if (isClear(world.grid, footprint)) {
        placeStructure(world, kind, footprint.corner, object.health);
        staffNewBuilding(world, kind);
    } else {
        warnings.push_back(describe(object) + " is not on free ground, and is left out");
    }
}

void placeCreature(World& world, KindId id, const LevelObject& object, std::vector<std::string>& warnings) {
    const Kind& kind = world.rules[id];
    const auto spot = kind.flies ? world.grid.bounds().nearestTo(object.position)
                                 : nearestFit(world.grid, object.position, bodyOf(kind));
    if (!spot) {
        warnings.push_back(describe(object) + " fits nowhere on the map, and is left out");
        return;
    }
    if (*spot != object.position) {
        warnings.push_back(
            fmt::format("{} is not on free ground, and was moved to ({:g}, {:g})", describe(object), spot->x, spot->y));
    }
    const Unit& unit = spawn(world, {id, *spot, object.facing.value_or(0), object.health});
    world.detailsOf(unit).shootEvery = object.shootEvery.value_or(0);
    const auto trade = std::ranges::find(world.standing.trades, id, &Trade::kind);
    // A villager whom the map places keeps that trade.
    if (trade != world.standing.trades.end()) setWanted(world, id, std::max(trade->wanted, ++trade->working));
}

std::vector<Tile> tilesThatHold(const Grid& grid, Body body) {
    std::vector<Tile> tiles;
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            if (fits(grid, centreOf({x, y}), body)) tiles.push_back({x, y});
        }
    }
    return tiles;
}

} // namespace

void markPlaces(World& world, const Level& level) {
    for (const LevelObject& object : level.objects) {
        const Vec2 place = world.grid.bounds().grown(-1).nearestTo(object.position);
        if (object.kind == "player_spawn") world.playerSpawns.push_back(place);
        if (object.kind == "lair") world.lairs.push_back(place);
    }
}

void populate(World& world, const Level& level, std::vector<std::string>& warnings) {
    std::vector<std::pair<KindId, const LevelObject*>> creatures;
    for (const LevelObject& object : level.objects) {
        if (object.kind == "player_spawn" || object.kind == "lair") continue;
        const auto kind = world.rules.kindNamed(object.kind);
        if (kind && isStructure(world.rules[*kind])) {
            placeStructure(world, *kind, object, warnings);
        } else if (kind && isCreature(world.rules[*kind])) {
            creatures.emplace_back(*kind, &object);
        } else {
            warnings.push_back(describe(object) + " is of no kind that a map can place, and is left out");
        }
    }
    for (const auto& [kind, object] : creatures) placeCreature(world, kind, *object, warnings);
}

void scatter(World& world, const ExtraSpawn& extra) {
    const auto kind = world.rules.kindNamed(canonicalName(extra.kind));
    if (!kind || !isCreature(world.rules[*kind])) {
        std::string known;
        for (const Kind& other : world.rules.kinds) known += isCreature(other) ? " " + other.name : "";
        throw BadInput(fmt::format("--spawn: \"{}\" is not a creature; the creatures are:{}", extra.kind, known));
    }
    if (extra.count < 0 || extra.count > maxCreatures - static_cast<int>(world.units.size())) {
        throw BadInput(
            fmt::format("--spawn {}={}: a match holds 0 to {} creatures", extra.kind, extra.count, maxCreatures));
    }
    const Body body = bodyOf(world.rules[*kind]);
    const std::vector<Tile> tiles = tilesThatHold(world.grid, body);
    if (tiles.empty()) throw BadInput(fmt::format("--spawn: the map has no room for a {}", extra.kind));
    for (int count = 0; count < extra.count; ++count) {
        const Vec2 middle = centreOf(tiles[world.random.below(static_cast<int>(tiles.size()))]);
        const Vec2 spot = middle + Vec2{world.random.between(-15, 15), world.random.between(-15, 15)};
        spawn(world, {*kind, fits(world.grid, spot, body) ? spot : middle});
    }
}

} // namespace stockade
