#pragma once

#include "client/ui/hud/building/builder.hpp"
#include "client/ui/hud/hotspot.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// Draws, at the site, any reason for refusing it, or the improvements to choose between as cards side by side. The
/// cards stay within `room`.
void drawSite(Canvas& canvas, const MatchView& view, const BuildSite& site, Box room, std::vector<Hotspot>& hotspots);

} // namespace stockade::ui
