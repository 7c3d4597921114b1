#include "client/ui/hud/minimap.hpp"

#include "client/ui/hud/errand_plate.hpp"
#include "client/ui/widgets/theme.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

Colour minimapColour(char letter) {
    switch (letter) {
    case MapOverview::dirt: return Colour::of(0xA98552);
    case MapOverview::floor: return Colour::of(0xB09C7E);
    case MapOverview::water: return Colour::of(0x3F7FA6);
    case MapOverview::rock: return Colour::of(0x5C5A60);
    case MapOverview::tree: return Colour::of(0x2A5230);
    case MapOverview::building: return Colour::of(0xF0A93E);
    case MapOverview::wall: return Colour::of(0xFBEBC8);
    case MapOverview::gate: return gold;
    default: return Colour::of(0x628F45);
    }
}

} // namespace

Vec2 centreOfCell(const Density& density, std::size_t cell) {
    const auto columns = static_cast<std::size_t>(std::max(density.columns, 1));
    const std::size_t row = cell / columns;
    return Vec2{static_cast<float>(cell % columns) + 0.5F, static_cast<float>(row) + 0.5F} *
           (static_cast<float>(density.cellTiles) * tileSize);
}

void drawMapMarks(Canvas& canvas, const MatchView& view, const MapProjection& projection, float size) {
    const Scene& scene = *view.scene;
    const auto at = [&](Vec2 place) { return projection.toScreen(projection.world.nearestTo(place)); };
    for (std::size_t cell = 0; cell < scene.density.monsters.size(); ++cell) {
        const float count = scene.density.monsters[cell];
        if (count == 0 || cell >= Density::maxCells * Density::maxCells) continue;
        const float radius = std::min(1.3F + std::sqrt(count) * 0.35F, 4.0F) * size;
        fillDisc(canvas, at(centreOfCell(scene.density, cell)), radius, Colour::of(0xE8301E));
    }
    for (const Vec2 lair : scene.standing.forecast.lairs) {
        canvas.sprite("icon.skull",
                      Box::around(projection.area.grown(-7 * size).nearestTo(at(lair)), (7 + view.pulse()) * size));
    }
    if (const Errand* errand = runningErrand(scene)) {
        drawErrandBadge(canvas, *errand, projection.area.grown(-8 * size).nearestTo(at(errand->place)), 9 * size);
    }
    for (const Beacon& beacon : view.notifications.beacons()) {
        const float spread = std::fmod(beacon.age, 1.0F);
        const Colour colour = beacon.pinger == PlayerId::None ? blood : canvas.playerColour(beacon.pinger);
        strokeArc(canvas, at(beacon.place), (3 + spread * 9) * size, 1, 2 * size, colour.faded(1.3F - spread));
    }
    for (const RosterEntry& player : scene.roster) {
        if (!view.showsOnMap(player) || &player == view.self()) continue;
        fillDisc(canvas, at(player.position), 3.6F * size, player.down ? blood.mixed(white, view.pulse()) : bark);
        fillDisc(canvas, at(player.position), 2.5F * size, canvas.playerColour(player.id));
    }
    if (scene.own == nullptr) return;
    const Vec2 own = at(scene.own->motion.position);
    fillDisc(canvas, own, 4.8F * size, bark);
    fillDisc(canvas, own, 3.9F * size, white);
    fillDisc(canvas, own, 2.4F * size, canvas.playerColour(scene.own->id));
}

void Minimap::draw(Canvas& canvas, const MatchView& view, const PlacementPreview* placing, Box frame) {
    const MapOverview& overview = view.overview;
    if (overview.rows.empty()) return;
    if (overview != painted_) {
        painted_ = overview;
        Picture picture{overview.width(), overview.height()};
        for (const std::string& row : overview.rows) {
            for (const char letter : row) picture.pixels.push_back(minimapColour(letter));
        }
        picture_ = std::make_shared<Picture>(std::move(picture));
    }
    const Box world = view.scene->grid.bounds();
    MapProjection projection{world, fittedIn(frame.grown(-7), world.max)};
    projection.area =
        moved(projection.area, {frame.max.x - 7 - projection.area.max.x, frame.min.y + 7 - projection.area.min.y});
    frame = projection.area.grown(7);
    drawPlank(canvas, frame);
    fillBox(canvas, frame.grown(-6), 2, bark);
    canvas.picture(picture_, projection.area);
    const Box seen{projection.toScreen(world.nearestTo(view.world.min)),
                   projection.toScreen(world.nearestTo(view.world.max))};
    strokeBox(canvas, seen, 1, white.faded(0.6F));
    if (placing != nullptr) placing->drawOnMap(canvas, projection);
    drawMapMarks(canvas, view, projection, 1);
}

} // namespace stockade::ui
