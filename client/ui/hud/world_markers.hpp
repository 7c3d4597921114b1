#pragma once

#include "client/ui/hud/match_view.hpp"

// The HUD's markers for places in the world.
namespace stockade::ui {

/// Arrows at the edge of the screen, to attacks, pings, fallen friends, the coming wave and the nearest monsters.
void drawOffScreenArrows(Canvas& canvas, const MatchView& view);

/// Names the key that would revive the friend, repair the building or chop the tree that is within reach.
void drawUsePrompt(Canvas& canvas, const MatchView& view);

} // namespace stockade::ui
