#pragma once

#include "client/ui/hud/builder.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// A part of the HUD that a click on does something.
struct Hotspot {
    Box box;
    Action action{};
    std::optional<std::size_t> tool; ///< Of the builder, to take in hand instead.
};

inline constexpr float actionBarHeight = 78;

/// Weapons, the dash and the other keys, in the middle of a strip.
void drawActionBar(Canvas& canvas, const MatchView& view, Box strip, std::vector<Hotspot>& hotspots);
/// What can be built, in the same place; and at the site, why it is refused.
void drawBuildBar(Canvas& canvas, const MatchView& view, const Builder& builder, Box strip,
                  std::vector<Hotspot>& hotspots);

} // namespace stockade::ui
