#pragma once

#include "client/ui/hud/match_view.hpp"

// The HUD's status panels. Each is drawn down from the top of its space.
namespace stockade::ui {

/// The player's health, or whom a spectator follows, and the team's wood. Under them, the other players.
void drawTeam(Canvas& canvas, const MatchView& view, const RosterEntry* followed, Box space);

/// With nights: the countdown, the town centre's health and the forecast. With rivals: the race to the score limit.
void drawStanding(Canvas& canvas, const MatchView& view, Box space);

/// The health of a boss in view, whose own bar may be off the screen or lost in the horde. Its panel is cut off
/// `space`.
void drawBoss(Canvas& canvas, const MatchView& view, Box& space);

/// A red edge to the screen at low health, and the countdown while the player is down.
void drawHealthWarning(Canvas& canvas, const MatchView& view);

} // namespace stockade::ui
