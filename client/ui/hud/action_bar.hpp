#pragma once

#include "client/ui/hud/hotspot.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

inline constexpr float actionBarHeight = 78;

/// Draws the slots for the weapons, the dash and the other keys, in the middle of a strip.
void drawActionBar(Canvas& canvas, const MatchView& view, Box strip, std::vector<Hotspot>& hotspots);

/// The panel behind a slot of this bar, or of the build bar.
void drawSlotPlate(Canvas& canvas, Box box, bool lit);

} // namespace stockade::ui
