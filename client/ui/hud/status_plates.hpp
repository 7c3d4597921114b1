#pragma once

#include "client/ui/hud/match_view.hpp"

// The HUD's status panels. Each is drawn down from the top of its space.
namespace stockade::ui {

/// The player's health, or whom a spectator follows, and the team's stock. Under them, the bell and the other players.
void drawTeam(Canvas& canvas, const MatchView& view, const RosterEntry* followed, Box space);

/// With nights: the countdown, the town centre's health and the forecast. With rivals: the race to the score limit.
void drawStanding(Canvas& canvas, const MatchView& view, Box space);

/// The health of a boss in view, whose own bar may be off the screen or lost in the horde. Its panel is cut off
/// `space`.
void drawBoss(Canvas& canvas, const MatchView& view, Box& space);

/// The director's pace and the team's stress, for the AI overlay. Its panel is cut off `space`.
void drawDirector(Canvas& canvas, const Standing& standing, Box& space);

/// A red edge to the screen at low health, the countdown while the player is down, and the struggle while pinned.
void drawHealthWarning(Canvas& canvas, const MatchView& view);

} // namespace stockade::ui
