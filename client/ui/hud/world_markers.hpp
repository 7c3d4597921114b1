#pragma once

#include "client/ui/hud/building/placement_preview.hpp"
#include "client/ui/hud/match_view.hpp"

// The HUD's markers for places in the world.
namespace stockade::ui {

/// Arrows at the edge of the screen: to friends in trouble, attacks, pings, scouts, the errand, the coming wave and the
/// nearest monsters, and to ground for a quarry. `placing` is null unless the player is building.
void drawOffScreenArrows(Canvas& canvas, const MatchView& view, const PlacementPreview* placing);

/// Marks those in view who call for haste: a scout, a pinned friend, and a wisp that has a villager.
void drawUrgentUnits(Canvas& canvas, const MatchView& view);

/// Names the key that would revive the friend, do the errand, or work at the structure that is within reach.
void drawUsePrompt(Canvas& canvas, const MatchView& view);

} // namespace stockade::ui
