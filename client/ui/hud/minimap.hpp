#pragma once

#include "client/ui/hud/building/placement_preview.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// The whole map in a corner of the screen.
class Minimap {
public:
    /// `placing` is null unless the player is building.
    void draw(Canvas& canvas, const MatchView& view, const PlacementPreview* placing, Box frame);

private:
    MapOverview painted_;
    std::shared_ptr<const Picture> picture_;
};

/// Draws monsters, lairs, the errand, beacons and players on any map. `size` scales the marks.
void drawMapMarks(Canvas& canvas, const MatchView& view, const MapProjection& projection, float size);

/// The world position of the middle of a cell of the monster density grid.
[[nodiscard]] Vec2 centreOfCell(const Density& density, std::size_t cell);

} // namespace stockade::ui
