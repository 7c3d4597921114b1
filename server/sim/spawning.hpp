#pragma once

#include "server/sim/state/world.hpp"

// How units and structures come into the world and leave it.
namespace stockade {

struct Spawn {
    KindId kind{};
    Vec2 position; ///< Where the body fits: see nearestFit.
    std::optional<float> facing;
    std::optional<float> health;
    bool inWave = false;
    std::string name; ///< A villager's; one is chosen if it is empty.
    bool summoned = false;
};

/// Whether the match can hold one more creature.
[[nodiscard]] inline bool hasRoom(const World& world) { return world.creatures < maxCreatures; }

/// For a creature, ask hasRoom first. The reference holds until the next spawn. Others notice the unit from the next
/// step on.
Unit& spawn(World& world, const Spawn& what);

/// Spawns a creature at a random spot within `radius` of its position, on this side of any wall, with a factor on
/// the damage that it deals. None if it fits nowhere on the map, or the match holds as many such as it may.
Unit* spawnAbout(World& world, Spawn what, float radius, float strength);

/// Takes a unit out of play at once, and out of its table when the step ends.
void despawn(World& world, Unit& unit);

[[nodiscard]] Body bodyOf(const Kind& kind);

/// The point itself if the body fits there, or else the nearest middle of a tile where it does.
[[nodiscard]] std::optional<Vec2> nearestFit(const Grid& grid, Vec2 point, Body body);

/// Whether a structure could stand there, units aside.
[[nodiscard]] bool isClear(const Grid& grid, Footprint footprint);

/// Puts a structure on clear ground, moving aside whoever stands there.
Structure& placeStructure(World& world, KindId kind, Tile corner, std::optional<float> health = {});

/// Takes a structure away, and adds it to the tick's events.
void removeStructure(World& world, StructureHandle handle);

/// Puts a unit, a player's character included, somewhere else.
void relocate(World& world, Unit& unit, Vec2 position);

} // namespace stockade
