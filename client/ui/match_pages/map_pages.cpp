#include "client/ui/match_pages/map_pages.hpp"

#include "client/ui/hud/errand_plate.hpp"
#include "client/ui/hud/minimap.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr Colour dangerInk = Colour::of(0x7A2FB0);

/// A wash of ink that deepens with the danger that the horde believes in.
std::shared_ptr<const Picture> paintDanger(const DangerMap& danger, const Grid& grid) {
    // Two pixels to a cell, so that the wash is soft when stretched, yet stays where it belongs.
    const int step = std::max({danger.cellTiles / 2, std::max(grid.width(), grid.height()) / 256, 1});
    auto picture =
        std::make_shared<Picture>(Picture{std::max(1, grid.width() / step), std::max(1, grid.height() / step)});
    for (int y = 0; y < picture->height; ++y) {
        for (int x = 0; x < picture->width; ++x) {
            const auto level =
                static_cast<float>(danger.at({x * grid.width() / picture->width, y * grid.height() / picture->height}));
            picture->pixels.push_back(dangerInk.faded(std::min(0.6F, std::sqrt(level) * 0.07F)));
        }
    }
    return picture;
}

void drawKnownTower(Canvas& canvas, Vec2 at) {
    fillDisc(canvas, at, 8.5F, dangerInk);
    canvas.sprite("icon.eye", Box::around(at, 7));
}

/// `scene` is null for a map out of the journal.
void drawLegend(Canvas& canvas, Box& space, const Scene* scene) {
    cutTop(space, 8);
    const auto entry = [&](std::string_view name) {
        Box line = cutTop(space, 24);
        const Box mark = cutLeft(line, 22, 6);
        label(canvas, name, line, smallText.in(ink));
        return mark.centre();
    };
    fillBox(canvas, Box::around(entry("Buildings"), 6), 0, Colour::of(0xA5472B));
    fillBox(canvas, Box::around(entry("Walls"), {9, 3}), 0, Colour::of(0x54341A));
    fillPointer(canvas, entry("Forest"), {0, -8}, Colour::of(0x587236));
    if (scene == nullptr) return;
    fillDisc(canvas, entry("Monsters"), 6, blood);
    canvas.sprite("icon.skull", Box::around(entry("The next wave"), 10));
    if (!scene->standing.forecast.lairs.empty())
        fillBox(canvas, Box::around(entry("Its route"), {9, 1.5F}), 0, routeColour);
    if (const HordeBelief* belief = scene->belief) {
        if (!belief->danger.cells.empty())
            fillBox(canvas, Box::around(entry("What it fears"), 6), 3, {dangerInk.faded(0.5F), 3});
        if (!belief->towers.empty()) drawKnownTower(canvas, entry("Towers it knows"));
    }
    if (const Errand* errand = runningErrand(*scene)) drawErrandBadge(canvas, *errand, entry("The errand"), 10);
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

void MapPage::drawBelief(Canvas& canvas, const MapProjection& projection) {
    const HordeBelief* belief = view_.scene->belief;
    if (belief != nullptr && !belief->danger.cells.empty()) {
        if (belief->danger != danger_) wash_ = paintDanger(danger_ = belief->danger, view_.scene->grid);
        canvas.picture(wash_, projection.area);
    }
    routes_.update(view_);
    routes_.drawOnMap(canvas, projection, 1.4F);
    if (belief == nullptr) return;
    for (const Vec2 tower : belief->towers)
        drawKnownTower(canvas, projection.toScreen(projection.world.nearestTo(tower)));
}

void MapPage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    const Scene& scene = *view_.scene;
    if (view_.pressed(gui, Action::Map) || gui.back()) close();
    Box legend;
    const Box space = drawMapSheet(canvas, titled(view_.mapName), gui.focus.age, legend);
    const MapProjection projection{scene.grid.bounds(), paper_.draw(canvas, view_.overview, space)};
    drawBelief(canvas, projection);
    drawMapMarks(canvas, view_, projection, 1.6F);
    movePin(gui, projection);

    drawLegend(canvas, legend, &scene);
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
    drawLegend(gui.canvas, legend, nullptr);
    if (button(gui, cutBottom(legend, buttonHeight), "Back") || gui.back()) close();
}

} // namespace stockade::ui
