#pragma once

#include "client/ui/hud/match_view.hpp"

// What the HUD pins to places in the world.
namespace stockade::ui {

/// Arrows at the edge of the screen, to attacks, pings, fallen friends, the coming wave and the nearest monsters.
void drawOffScreenArrows(Canvas& canvas, const MatchView& view);

/// Over the friend, the damaged building or the tree that is within reach: the key that would work on it.
void drawUsePrompt(Canvas& canvas, const MatchView& view);

} // namespace stockade::ui
