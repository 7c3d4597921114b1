#include "client/ui/hud/world_markers.hpp"

#include "client/ui/hud/errand_plate.hpp"
#include "client/ui/hud/minimap.hpp"
#include "client/ui/widgets/theme.hpp"
#include "shared/world/fort.hpp"

#include <algorithm>
#include <ranges>

namespace stockade::ui {
namespace {

constexpr float duskWarningSeconds = 15;

struct OffScreenMarker {
    Vec2 place;
    std::string_view icon;
    Colour colour;
};

/// Draws an arrow toward an off-screen place, unless it would cover one of those already `drawn`.
void drawArrowTo(Canvas& canvas, const MatchView& view, const OffScreenMarker& mark, bool building,
                 std::vector<Vec2>& drawn) {
    const auto& [place, icon, colour] = mark;
    if (view.world.contains(place)) return;
    const Box screen = canvas.bounds();
    const Vec2 way = normalised(place - view.world.centre());
    // On an oval, which keeps clear of the plates in the corners and along the top and bottom.
    const bool forecast = way.y < 0 && view.scene->standing.phase == Phase::Day;
    const Vec2 half{widthOf(screen) / 2 - 44,
                    heightOf(screen) / 2 - (forecast || (building && way.y > 0) ? 205.0F : 135.0F)};
    const Vec2 at = screen.centre() + way / length({way.x / half.x, way.y / half.y});
    if (std::ranges::any_of(drawn, [at](Vec2 other) { return within(at, other, 34); })) return;
    drawn.push_back(at);
    const Vec2 tip = at + way * (21 + view.pulse() * 4);
    fillPointer(canvas, tip, way * 13, bark);
    fillPointer(canvas, tip, way * 10, colour);
    fillDisc(canvas, at, 17, colour);
    fillDisc(canvas, at, 14.5F, bark);
    canvas.sprite(icon, Box::around(at, 11));
}

/// Where the nearest monsters are, if none is on screen: the last of a wave can be hard to find.
std::optional<Vec2> nearestUnseenMonsters(const MatchView& view) {
    const Scene& scene = *view.scene;
    const auto seen = [&](const UnitSighting& unit) {
        return scene.rules[unit.kind].role == Role::Monster && view.world.contains(unit.position);
    };
    if (std::ranges::any_of(scene.units, seen)) return std::nullopt;
    std::optional<Vec2> nearest;
    for (std::size_t cell = 0; cell < scene.density.monsters.size(); ++cell) {
        if (scene.density.monsters[cell] == 0) continue;
        const Vec2 place = centreOfCell(scene.density, cell);
        if (!nearest || distance(place, view.world.centre()) < distance(*nearest, view.world.centre())) nearest = place;
    }
    return nearest;
}

std::optional<OffScreenMarker> urgencyOf(const Scene& scene, const UnitSighting& unit) {
    const bool own = scene.own != nullptr && unit.player == scene.own->id;
    if (unit.state == State::Pinned && !own) return OffScreenMarker{unit.position, "icon.lock", blood};
    if (unit.state == State::Abduct) return OffScreenMarker{unit.position, "icon.villagers", blood};
    if (unit.state == State::Probe || unit.state == State::Report)
        return OffScreenMarker{unit.position, "icon.eye", scoutColour};
    return std::nullopt;
}

/// The most urgent first.
std::vector<OffScreenMarker> markersFor(const Canvas& canvas, const MatchView& view) {
    const Scene& scene = *view.scene;
    const Standing& standing = scene.standing;
    const bool friendly = !standing.features.rivals;
    std::vector<OffScreenMarker> marks;
    for (const RosterEntry& player : scene.roster) {
        if (friendly && player.down && !player.away && within(player.position, view.world.centre(), 2 * viewSize.x))
            marks.push_back({player.position, "icon.heart", leaf});
    }
    for (const UnitSighting& unit : scene.units) {
        if (const std::optional<OffScreenMarker> mark = urgencyOf(scene, unit)) marks.push_back(*mark);
    }
    for (const Beacon& beacon : view.notifications.beacons() | std::views::reverse) {
        const bool trouble = beacon.pinger == PlayerId::None;
        marks.push_back(
            {beacon.place, trouble ? beacon.icon : "icon.ping", trouble ? blood : canvas.playerColour(beacon.pinger)});
    }
    if (const Errand* errand = runningErrand(scene))
        marks.push_back({errandGoal(scene, *errand), iconOf(*errand), errandColour});
    if (standing.features.nights && standing.phase == Phase::Day) {
        if (standing.phaseEnds && secondsIn(*standing.phaseEnds - scene.now) < duskWarningSeconds) {
            for (const Vec2 lair : standing.forecast.lairs) marks.push_back({lair, "icon.moon", frost});
        }
    } else if (const std::optional<Vec2> place = nearestUnseenMonsters(view); place && friendly) {
        marks.push_back({*place, "icon.skull", frost});
    }
    return marks;
}

} // namespace

void drawOffScreenArrows(Canvas& canvas, const MatchView& view, const PlacementPreview* placing) {
    if (view.scene->standing.phase == Phase::Over) return;
    std::vector<OffScreenMarker> marks = markersFor(canvas, view);
    if (const std::optional<Vec2> ground = placing != nullptr ? placing->unseenQuarryGround(view) : std::nullopt) {
        marks.insert(marks.begin(), {*ground, "icon.stone", silver});
    }
    std::vector<Vec2> drawn;
    for (const OffScreenMarker& mark : marks) drawArrowTo(canvas, view, mark, placing != nullptr, drawn);
}

void drawUrgentUnits(Canvas& canvas, const MatchView& view) {
    const MapProjection projection{view.world, canvas.bounds()};
    for (const UnitSighting& unit : view.scene->units) {
        const std::optional<OffScreenMarker> mark = urgencyOf(*view.scene, unit);
        if (!mark || !view.world.contains(unit.position)) continue;
        const Vec2 at = projection.toScreen(unit.position - Vec2{0, 44}) - Vec2{0, 14 + 3 * view.pulse()};
        fillPointer(canvas, at + Vec2{0, 13}, {0, 7}, mark->colour);
        fillDisc(canvas, at, 13, mark->colour);
        fillDisc(canvas, at, 11, bark);
        canvas.sprite(mark->icon, Box::around(at, 9));
    }
}

void drawUsePrompt(Canvas& canvas, const MatchView& view) {
    const Scene& scene = *view.scene;
    if (scene.own == nullptr || scene.own->downUntil || scene.own->abilities.pinned || scene.standing.features.rivals)
        return;
    const Vec2 own = scene.own->motion.position;
    const float reach = scene.rules.player.useReach;
    const auto offer = [&](std::string_view work) {
        const Vec2 at = MapProjection{view.world, canvas.bounds()}.toScreen(own + Vec2{0, 22});
        drawTag(canvas, view.prompt(Action::Use, work), at + Vec2{0, 16}, lightText.sized(13));
    };
    for (const UnitSighting& unit : scene.units) {
        if (unit.state != State::Down || !within(unit.position, own, reach + scene.rules[unit.kind].radius)) continue;
        offer("Hold to revive");
        return;
    }
    if (const std::optional<std::string_view> work = errandWork(scene)) return offer(*work);
    if (!scene.standing.features.building) return;
    bool tree = false;
    bool quarry = false;
    for (const StructureSighting& structure : scene.structures) {
        if (!within(footprintOf(scene.rules, structure).box().nearestTo(own), own, reach)) continue;
        const Kind& kind = scene.rules[structure.kind];
        tree = tree || kind.role == Role::Tree;
        quarry = quarry || kind.remoteness > 0;
        if (kind.role != Role::Building || structure.health >= 1) continue;
        offer(kind.light > 0 && !shines(kind, structure.health) ? "Hold to light it again" : "Hold to repair");
        return;
    }
    if (quarry) return offer("Hold to hew stone");
    if (tree && scene.standing.phase == Phase::Day) offer("Hold to chop");
}

} // namespace stockade::ui
