#include "client/ui/match_pages/map_pages.hpp"

#include "client/ui/hud/minimap.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

namespace stockade::ui {
namespace {

void drawLegend(Canvas& canvas, Box& space, bool live) {
    cutTop(space, 8);
    const auto entry = [&](std::string_view name) {
        Box line = cutTop(space, 26);
        const Box mark = cutLeft(line, 22, 6);
        label(canvas, name, line, smallText.in(ink));
        return mark.centre();
    };
    fillBox(canvas, Box::around(entry("Buildings"), 6), 0, Colour::of(0xA5472B));
    fillBox(canvas, Box::around(entry("Walls"), {9, 3}), 0, Colour::of(0x54341A));
    fillPointer(canvas, entry("Forest"), {0, -8}, Colour::of(0x587236));
    if (!live) return;
    fillDisc(canvas, entry("Monsters"), 6, blood);
    canvas.sprite("icon.skull", Box::around(entry("The next wave"), 10));
}

/// Lists the players' names beside the map. On it, the names of friends who stand together would overlap.
void drawPlayersKey(Canvas& canvas, const MatchView& view, Box space) {
    cutTop(space, spacing);
    for (const RosterEntry& player : view.scene->roster) {
        if (!view.showsOnMap(player) || heightOf(space) < 22) continue;
        Box line = cutTop(space, 22);
        const Vec2 dot = cutLeft(line, 22, 6).centre();
        fillDisc(canvas, dot, 6.5F, bark);
        fillDisc(canvas, dot, 5, canvas.playerColour(player.id));
        label(canvas, player.name, line, boldText.sized(14));
    }
}

} // namespace

void MapPage::movePin(Gui& gui, const MapProjection& projection) {
    const float step = widthOf(projection.world) / 32;
    const float down = gui.take(Command::Up) ? -1 : gui.take(Command::Down) ? 1 : 0;
    pin_ = projection.world.nearestTo(pin_ + Vec2{static_cast<float>(gui.takeSideways()), down} * step);
    const Interaction interaction = gui.interact(projection.area);
    if (interaction.clicked || (gui.event.pointed && projection.area.contains(gui.event.pointer))) {
        pin_ = projection.toWorld(gui.event.pointer);
    }
    if (interaction.activated || view_.pressed(gui, Action::Ping)) view_.point(pin_);
    const Vec2 at = projection.toScreen(pin_);
    strokeArc(gui.canvas, at, 10, 1, 1.5F, redInk);
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        strokeLine(gui.canvas, at + way * 7, at + way * 15, 1.5F, redInk);
    }
}

void MapPage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    const Scene& scene = *view_.scene;
    if (view_.pressed(gui, Action::Map) || gui.back()) close();
    Box legend;
    const Box space = drawMapSheet(canvas, titled(view_.mapName), gui.focus.age, legend);
    const MapProjection projection{scene.grid.bounds(), paper_.draw(canvas, view_.overview, space)};
    drawMapMarks(canvas, view_, projection, 1.6F);
    movePin(gui, projection);

    drawLegend(canvas, legend, true);
    const Box shut = cutBottom(legend, 30, 4);
    drawPrompt(canvas, view_.prompt(Action::Map, "Fold it up"), shut.centre(), smallText);
    if (gui.pressed("Left Click"_key) && !projection.area.contains(gui.event.pointer)) close();
    drawPrompt(
        canvas,
        fmt::format("{{{}}} {}", view_.gamepad ? "Pad A" : "Enter", scene.own != nullptr ? "Ping" : "Look there"),
        cutBottom(legend, 30).centre(), smallText);
    drawPlayersKey(canvas, view_, legend);
}

std::string recordOn(const MapPlayed& map) {
    if (map.nightsCleared == 0) return "Visited";
    return fmt::format("{} night{} held", map.nightsCleared, map.nightsCleared == 1 ? "" : "s");
}

std::string OldMapPage::title() const { return titled(map_.name); }

void OldMapPage::show(Gui& gui, PageStack& /*pages*/) {
    Box legend;
    const Box space = drawMapSheet(gui.canvas, title(), gui.focus.age, legend);
    paper_.draw(gui.canvas, map_.overview, space);
    label(gui.canvas, recordOn(map_), cutTop(legend, 30), boldText);
    drawLegend(gui.canvas, legend, false);
    if (button(gui, cutBottom(legend, buttonHeight), "Back") || gui.back()) close();
}

} // namespace stockade::ui
