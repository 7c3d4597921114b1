#pragma once

// What a match may hold, whatever its rules and its map ask for. docs/rules.md states each.
namespace stockade {

/// The most creatures alive at once, summoned ones included.
inline constexpr int maxCreatures = 1'000'000;

/// Living at once, of the creatures that others summoned. Minions can summon in their turn and all appear on one
/// spot, so they would stall the tick long before they reached maxCreatures.
inline constexpr int maxMinions = 5'000;

/// Shots and marked blows under way. Those of creatures and towers stop at half, so that players can still shoot.
inline constexpr int maxProjectiles = 100'000;

/// The widest circle that one structure can light.
inline constexpr float maxLight = 512;
/// Where the factors of a night and a player's upgrades stop.
inline constexpr float healthLimit = 1e9F;

} // namespace stockade
