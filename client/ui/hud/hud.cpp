#include "client/ui/hud/hud.hpp"

#include "client/ui/hud/status_plates.hpp"
#include "client/ui/hud/world_markers.hpp"
#include "client/ui/widgets/theme.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

/// The room kept above the action bar for a hint or the builder's two lines, which may be as wide as a small screen.
constexpr float promptsHeight = 58;

/// Draws a warning above the middle of the screen, no wider than the column.
void drawWarning(Canvas& canvas, std::string_view text, Box column) {
    constexpr TextStyle style = lightText.sized(18).in(gold);
    const float width = std::min(canvas.width(text, style) + 1, widthOf(column) - 24);
    const float height = paragraphHeight(canvas, text, width, style);
    Box space = boxAt(canvas.bounds().centre() - Vec2{width / 2, height + 70}, {width, height});
    drawPlate(canvas, inset(space, -12, -5));
    paragraph(canvas, text, space, style, Align::Centre);
}

} // namespace

void Hud::draw(Canvas& canvas, const MatchView& view, const Builder& builder, const HudExtras& extras) {
    hotspots_.clear();
    drawHealthWarning(canvas, view);
    if (view.live && !builder.active()) drawUsePrompt(canvas, view);

    Box screen = canvas.bounds().grown(-12);
    const Box bar = cutBottom(screen, actionBarHeight, 8);
    drawStanding(canvas, view, centredIn(screen, {280, heightOf(screen)}));
    drawTeam(canvas, view, extras.followed, boxAt(screen.min, {230, heightOf(screen)}));
    Box right{{screen.max.x - NetGraphs::size.x, screen.min.y}, screen.max};
    const float side = heightOf(canvas.bounds()) < 700 ? 150 : 180;
    Box corner = cutTop(right, side, 8);
    minimap_.draw(canvas, view, cutRight(corner, side));
    // The boss's bar is at the side, since in the middle it would hide a boss that comes from the north.
    drawBoss(canvas, view, right);
    cutBottom(right, promptsHeight);
    if (extras.graphs != nullptr)
        extras.graphs->draw(canvas, cutTop(right, std::min(NetGraphs::size.y, heightOf(right)), 8));
    if (heightOf(right) > 110) view.notifications.drawRewards(canvas, right);

    drawOffScreenArrows(canvas, view);
    const bool middleTaken = builder.active() || !extras.warning.empty();
    if (!extras.chatting) view.notifications.drawLines(canvas, middleTaken);
    view.notifications.drawRefusal(canvas);
    const Box middle = inset(screen, NetGraphs::size.x + 12, 0);
    if (!middleTaken) view.notifications.drawBanner(canvas, middle);
    if (builder.active()) {
        drawBuildBar(canvas, view, builder, bar, hotspots_);
    } else if (view.live) {
        drawActionBar(canvas, view, bar, hotspots_);
        if (!extras.hint.empty())
            drawTag(canvas, extras.hint, cutBottom(screen, 34).centre(), lightText.sized(16).in(gold));
    }
    if (!extras.warning.empty()) drawWarning(canvas, extras.warning, middle);
}

const Hotspot* Hud::hotspotAt(Vec2 pointer) const {
    const auto hotspot =
        std::ranges::find_if(hotspots_, [&](const Hotspot& spot) { return spot.box.contains(pointer); });
    return hotspot == hotspots_.end() ? nullptr : &*hotspot;
}

} // namespace stockade::ui
