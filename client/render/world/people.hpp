#pragma once

#include "client/render/world/animation.hpp"
#include "client/render/world/draw_context.hpp"

namespace stockade {

/// Paints a player, with their ring and the trail of their blow.
void paintPlayer(const DrawContext& context, const UnitSighting& unit, const Pose& pose);

/// A player's name and health, and an arrow over the viewer's own.
void paintNameplate(const DrawContext& context, const UnitSighting& unit, const Pose& pose);

/// Paints a player's outline, a translucent copy and their weapon, over whatever stands in front of them.
void paintThroughCover(const DrawContext& context, const UnitSighting& unit, const Pose& pose);

/// Paints a villager, with their tool, their load and their name.
void paintVillager(const DrawContext& context, const UnitSighting& unit, const Pose& pose);

} // namespace stockade
