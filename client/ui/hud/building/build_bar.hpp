#pragma once

#include "client/ui/hud/building/builder.hpp"
#include "client/ui/hud/hotspot.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// Draws the groups of tools up from the bottom of a strip, with the open group's tools and their keys above them. A
/// `hint` takes the place of the keys.
void drawBuildBar(Canvas& canvas, const MatchView& view, const Builder& builder, std::string_view hint, Box strip,
                  std::vector<Hotspot>& hotspots);

} // namespace stockade::ui
