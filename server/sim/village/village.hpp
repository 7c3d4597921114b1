#pragma once

#include "server/sim/state/world.hpp"

// Wood, trees and the comings and goings of villagers.
namespace stockade {

/// One that stands, if any does.
[[nodiscard]] const Structure* townCentreOf(const World& world);

/// A villager's name.
[[nodiscard]] std::string nameOf(const World& world, const Unit& unit);

/// Takes one piece of wood from a tree, which falls with its last.
void chop(World& world, Structure& tree);

/// One stroke of repair, for one wood. Gives the health that it has restored.
float mend(World& world, Structure& structure);

/// Adds what a villager carries to the team's stock.
void unload(World& world, Unit& villager);

void goIndoors(World& world, Unit& villager);

/// A free spot for a body by a building's door.
[[nodiscard]] std::optional<Vec2> doorstep(const World& world, Footprint building, Body body);

/// Brings a villager to the door of a house, if the village has a bed to spare and that house is due one.
void fillHouses(World& world);

/// Heals the villagers, lights the torches that were put out, and stops the bell.
void wakeVillage(World& world);

/// Lets sheltered villagers out, keeps each trade staffed, and grows trees on old stumps.
void stepVillage(World& world);

} // namespace stockade
