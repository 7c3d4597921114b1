#pragma once

#include "client/ui/hud/action_bar.hpp"
#include "client/ui/hud/building/builder.hpp"
#include "client/ui/hud/minimap.hpp"
#include "client/ui/hud/net_graphs.hpp"

namespace stockade::ui {

struct HudExtras {
    std::string_view hint;
    std::string_view warning; ///< About the connection or saving.
    const NetGraphs* graphs = nullptr;
    const RosterEntry* followed = nullptr; ///< The player whom a spectator follows.
    bool chatting = false;
    bool director = false; ///< The AI overlay is on.
};

/// Lays out all that is drawn over the world.
class Hud {
public:
    void draw(Canvas& canvas, const MatchView& view, const Builder& builder, const HudExtras& extras);
    /// The hotspot under the pointer in the last frame, or null if a click there is meant for the world.
    [[nodiscard]] const Hotspot* hotspotAt(Vec2 pointer) const;
    [[nodiscard]] const PlacementPreview& preview() const { return preview_; }

private:
    void drawRightSide(Canvas& canvas, const MatchView& view, const PlacementPreview* placing, const HudExtras& extras,
                       Box screen);

    PlacementPreview preview_;
    Minimap minimap_;
    std::vector<Hotspot> hotspots_;
};

} // namespace stockade::ui
