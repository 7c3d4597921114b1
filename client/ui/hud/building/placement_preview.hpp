#pragma once

#include "client/ui/hud/building/builder.hpp"
#include "client/ui/hud/building/quarry_ground.hpp"
#include "client/ui/hud/route_preview.hpp"

namespace stockade::ui {

/// What placing would do: how far the ghost would shoot and shine, where it may stand, and where the horde would go.
class PlacementPreview {
public:
    /// Call it each frame while the builder is active, before drawing.
    void update(const MatchView& view, const Builder& builder);

    void drawInWorld(Canvas& canvas, const MatchView& view) const;
    void drawOnMap(Canvas& canvas, const MapProjection& projection) const;
    /// Names the marks that are showing, on a panel that is cut off the bottom of `space` if it fits.
    void drawLegend(Canvas& canvas, const MatchView& view, Box& space) const;

    /// The nearest ground for a quarry, while one is being placed and none is on screen.
    [[nodiscard]] std::optional<Vec2> unseenQuarryGround(const MatchView& view) const;
    [[nodiscard]] const RoutePreview& routes() const { return routes_; }

private:
    [[nodiscard]] std::span<const Tile> quarryTiles() const;

    std::optional<KindId> kind_;
    std::optional<Footprint> ghost_;
    bool quarrying_ = false;
    RoutePreview routes_;
    QuarryGround quarryGround_;
};

} // namespace stockade::ui
