#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/hud/route_preview.hpp"
#include "client/ui/match_pages/paper_map.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The map of the match as it stands and as the horde believes it to be, with a pin to move and to ping with.
class MapPage : public Page {
public:
    /// The paper outlives the page, since painting it takes several frames' time.
    MapPage(const MatchView& view, PaperMap& paper) : view_(view), paper_(paper), pin_(view.world.centre()) {}

    [[nodiscard]] std::string title() const override { return "Map"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void movePin(Gui& gui, const MapProjection& projection);
    void drawBelief(Canvas& canvas, const MapProjection& projection);

    const MatchView& view_;
    PaperMap& paper_;
    Vec2 pin_; ///< In the world.
    RoutePreview routes_;
    DangerMap danger_; ///< That the wash was painted from.
    std::shared_ptr<const Picture> wash_;
};

/// A map out of the journal, as the player last left it.
class OldMapPage : public Page {
public:
    explicit OldMapPage(MapPlayed map) : map_(std::move(map)) {}

    [[nodiscard]] std::string title() const override;
    void show(Gui& gui, PageStack& pages) override;

private:
    MapPlayed map_;
    PaperMap paper_;
};

/// The player's record on a map, such as "3 nights held".
[[nodiscard]] std::string recordOn(const MapPlayed& map);

} // namespace stockade::ui
