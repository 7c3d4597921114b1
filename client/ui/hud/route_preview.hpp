#pragma once

#include "client/ui/hud/match_view.hpp"
#include "shared/nav/fields/horde_routes.hpp"

namespace stockade::ui {

inline constexpr Colour routeColour = Colour::of(0xFF5A3C);

/// The routes that the horde would take now. They cost a pass over the whole map, so they are worked out again only
/// when something that they depend on has changed, and the larger the map, the less often.
class RoutePreview {
public:
    /// Call it each frame in which the routes are shown.
    void update(const MatchView& view, std::optional<BuildOrder> planned = {});

    [[nodiscard]] std::span<const HordeRoute> routes() const { return routes_; }
    /// How often they have been worked out.
    [[nodiscard]] int searches() const { return searches_; }

    /// Draws them over the world, as arrowheads on the march.
    void drawInWorld(Canvas& canvas, const MatchView& view) const;
    /// `size` scales the marks.
    void drawOnMap(Canvas& canvas, const MapProjection& projection, float size) const;

private:
    struct Causes {
        std::uint64_t gridRevision = 0;
        std::optional<std::pair<KindId, Tile>> planned;
        std::vector<Vec2> lairs;
        DangerMap danger;
        std::vector<std::pair<KindId, int>> barriers; ///< Each wall and gate, with its health in coarse steps.

        friend bool operator==(const Causes&, const Causes&) = default;
    };

    std::optional<Causes> causes_;
    std::vector<HordeRoute> routes_;
    float searchedAt_ = 0; ///< By the view's clock.
    int searches_ = 0;
};

/// Marks the place where the horde would break in.
void drawBreach(Canvas& canvas, Vec2 at, float radius);

} // namespace stockade::ui
