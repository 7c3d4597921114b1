#pragma once

#include "client/ui/hud/builder.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// A clickable part of the HUD.
struct Hotspot {
    Box box;
    Action action{};
    std::optional<std::size_t> tool; ///< A building tool to select, in place of the action.
};

inline constexpr float actionBarHeight = 78;

/// Draws the slots for the weapons, the dash and the other keys, in the middle of a strip.
void drawActionBar(Canvas& canvas, const MatchView& view, Box strip, std::vector<Hotspot>& hotspots);
/// Draws the building tools in place of the action bar, and at the site any reason for refusing it.
void drawBuildBar(Canvas& canvas, const MatchView& view, const Builder& builder, Box strip,
                  std::vector<Hotspot>& hotspots);

} // namespace stockade::ui
