#pragma once

#include "client/ui/hud/match_view.hpp"

// The HUD's figures. Each is drawn down from the top of its space.
namespace stockade::ui {

/// The player's health, or whom a spectator follows, and the team's wood. Under them, the other players.
void drawTeam(Canvas& canvas, const MatchView& view, const RosterEntry* followed, Box space);

/// The night and its countdown, the town centre and the forecast; or in versus, the race to the score limit.
void drawStanding(Canvas& canvas, const MatchView& view, Box space);

/// The health of the largest giant in view, whose own bar may be off the screen or lost in the horde. It is cut off
/// the space, if there is one.
void drawBoss(Canvas& canvas, const MatchView& view, Box& space);

/// A dark edge to the screen at low health, and the wait while down.
void drawHealthWarning(Canvas& canvas, const MatchView& view);

} // namespace stockade::ui
