#include "client/ui/hud/hud.hpp"

#include "client/ui/hud/building/build_bar.hpp"
#include "client/ui/hud/building/site_marks.hpp"
#include "client/ui/hud/errand_plate.hpp"
#include "client/ui/hud/mutator_plate.hpp"
#include "client/ui/hud/status_plates.hpp"
#include "client/ui/hud/world_markers.hpp"
#include "client/ui/roles/role_marks.hpp"
#include "client/ui/widgets/theme.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

/// The room kept at the bottom for a bar and the prompts above it, which may be as wide as a small screen.
constexpr float barsHeight = 154;
/// The room that the clock and the forecast take at the top.
constexpr float standingHeight = 158;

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

void Hud::drawRightSide(Canvas& canvas, const MatchView& view, const PlacementPreview* placing, const HudExtras& extras,
                        Box screen) {
    Box right{{screen.max.x - NetGraphs::size.x, screen.min.y}, screen.max};
    const float side = heightOf(canvas.bounds()) < 700 ? 150 : 180;
    Box corner = cutTop(right, side, 8);
    minimap_.draw(canvas, view, placing, cutRight(corner, side));
    drawMutatorPlate(canvas, view.scene->rules, right);
    // The boss's bar is at the side, since in the middle it would hide a boss that comes from the north.
    drawBoss(canvas, view, right);
    Box beside = cutBottom(right, barsHeight);
    if (extras.graphs != nullptr) {
        extras.graphs->draw(canvas, cutTop(right, std::min(NetGraphs::size.y, heightOf(right)), 8));
    } else {
        drawErrandPlate(canvas, view, right);
    }
    if (extras.director && view.scene->standing.features.nights && heightOf(right) >= 48)
        drawDirector(canvas, view.scene->standing, right);
    if (placing != nullptr) placing->drawLegend(canvas, view, widthOf(screen) >= 1200 ? beside : right);
    if (heightOf(right) > 110) view.notifications.drawRewards(canvas, right);
}

void Hud::draw(Canvas& canvas, const MatchView& view, const Builder& builder, const HudExtras& extras) {
    hotspots_.clear();
    const PlacementPreview* placing = builder.active() && view.scene->own != nullptr ? &preview_ : nullptr;
    if (placing != nullptr) {
        preview_.update(view, builder);
        preview_.drawInWorld(canvas, view);
    }
    drawErrandPlace(canvas, view);
    drawUrgentUnits(canvas, view);
    drawHealthWarning(canvas, view);
    if (view.live && placing == nullptr) drawUsePrompt(canvas, view);

    Box screen = canvas.bounds().grown(-12);
    const Box middle = inset(screen, NetGraphs::size.x + 4, 0);
    drawStanding(canvas, view, middle);
    drawTeam(canvas, view, extras.followed, boxAt(screen.min, {230, heightOf(screen)}));
    drawRightSide(canvas, view, placing, extras, screen);

    drawOffScreenArrows(canvas, view, placing);
    const bool middleTaken = placing != nullptr || !extras.warning.empty();
    if (!extras.chatting) view.notifications.drawLines(canvas, middleTaken);
    view.notifications.drawRefusal(canvas);
    if (!middleTaken) view.notifications.drawBanner(canvas, inset(middle, 8, 0));
    if (extras.warning.empty()) view.notifications.drawAlert(canvas, inset(middle, 4, 0), view.pulse());
    if (placing != nullptr) {
        drawBuildBar(canvas, view, builder, extras.hint, screen, hotspots_);
        cutBottom(screen, barsHeight);
        if (heightOf(canvas.bounds()) >= 700) cutTop(screen, standingHeight);
        if (builder.site()) drawSite(canvas, view, *builder.site(), screen, hotspots_);
    } else if (view.live) {
        drawActionBar(canvas, view, cutBottom(screen, actionBarHeight, 8), hotspots_);
        const Box hint = cutBottom(screen, 34, 4);
        if (!extras.hint.empty()) drawTag(canvas, extras.hint, hint.centre(), lightText.sized(16).in(gold));
        drawRoleOffer(canvas, view, screen, hotspots_);
    }
    if (!extras.warning.empty()) drawWarning(canvas, extras.warning, inset(middle, 8, 0));
}

const Hotspot* Hud::hotspotAt(Vec2 pointer) const {
    const auto hotspot =
        std::ranges::find_if(hotspots_, [&](const Hotspot& spot) { return spot.box.contains(pointer); });
    return hotspot == hotspots_.end() ? nullptr : &*hotspot;
}

} // namespace stockade::ui
