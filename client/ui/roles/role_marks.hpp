#pragma once

#include "client/ui/hud/hotspot.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// A role's icon on its disc.
void drawRoleEmblem(Canvas& canvas, const PlayerRole& role, Vec2 centre, float radius, bool lit = false);

/// The emblem beside a player's name, cut off the left of `line` if they have a role.
void drawRoleBadge(Canvas& canvas, const Rules& rules, std::optional<RoleId> role, Box& line);

/// Tells a newcomer which role they were given, and how to take another. It is cut off the bottom of `space`.
void drawRoleOffer(Canvas& canvas, const MatchView& view, Box& space, std::vector<Hotspot>& hotspots);

} // namespace stockade::ui
