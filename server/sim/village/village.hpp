#pragma once

#include "server/sim/state/world.hpp"

// Wood, trees and the comings and goings of lumberjacks.
namespace stockade {

/// One that stands, if any does.
[[nodiscard]] const Structure* townCentreOf(const World& world);

/// A villager's name.
[[nodiscard]] std::string nameOf(const World& world, const Unit& unit);

/// Takes one piece of wood from a tree, which falls with its last.
void chop(World& world, Structure& tree);

/// Adds what a lumberjack carries to the team's stock.
void unload(World& world, Unit& lumberjack);

void goIndoors(World& world, Unit& lumberjack);

/// A free spot for a body by a building's door.
[[nodiscard]] std::optional<Vec2> doorstep(const World& world, Footprint building, Body body);

/// Brings a villager to the door of a house, if the village has a bed to spare and that house is due one.
void fillHouses(World& world);

/// Lets sheltered villagers out once a sawmill stands, and grows trees on old stumps.
void stepVillage(World& world);

} // namespace stockade
