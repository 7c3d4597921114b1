#pragma once

#include "server/sim/state/world.hpp"
#include "shared/world/view/sighting_batch.hpp"

// The world as players are shown it.
namespace stockade {

/// Appends to `seen`.
void collectSightingsIn(const World& world, Box area, std::vector<UnitSighting>& seen);
/// The same units, a batch at a time.
void visitSightingsIn(const World& world, Box area, const SightingsVisitor& visit);
/// Replaces `seen` with the nearest few foes in view, and the shots near the centre that could hurt a player. However
/// crowded the place is, there are no more than some hundreds.
void collectThreatsAbout(const World& world, Vec2 centre, std::vector<UnitSighting>& seen);

[[nodiscard]] OwnCharacter characterOf(const World& world, const Player& player);
[[nodiscard]] std::vector<RosterEntry> rosterOf(const World& world);
[[nodiscard]] Density densityOf(const World& world);

} // namespace stockade
