#include "client/ui/hud/building/placement_preview.hpp"

#include "client/ui/widgets/theme.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"

#include <algorithm>
#include <functional>

namespace stockade::ui {
namespace {

constexpr Colour rangeColour = white;
constexpr Colour darkColour = frost;
constexpr Colour lightColour = Colour::of(0xFFC94D);
constexpr Colour quarryColour = Colour::of(0x6FF0E0);
/// Of the structures that stand already, the most whose range or light is drawn.
constexpr int maxOthersShown = 48;

enum class RingStyle : std::uint8_t { Faint, Whole, Dashed };

void drawRing(Canvas& canvas, Vec2 centre, float radius, Colour colour, RingStyle style) {
    const int pieces = 2 * std::clamp(static_cast<int>(radius / 5), 5, 48);
    const auto at = [&](int piece) {
        return centre + directionOf(static_cast<float>(piece * 360) / static_cast<float>(pieces)) * radius;
    };
    const auto stroke = [&](float thickness, Colour paint) {
        for (int piece = 0; piece < pieces; piece += style == RingStyle::Dashed ? 2 : 1) {
            if (canvas.bounds().grown(80).contains(at(piece)))
                strokeLine(canvas, at(piece), at(piece + 1), thickness, paint);
        }
    };
    if (style == RingStyle::Faint) return stroke(1.2F, colour.faded(0.35F));
    stroke(4, bark.faded(0.45F));
    stroke(2, colour);
}

/// `strength` is 1 for the ghost's own.
void drawGlow(Canvas& canvas, Vec2 centre, float radius, float strength) {
    fillDisc(canvas, centre, radius, lightColour.faded(0.16F * strength));
    drawRing(canvas, centre, radius, lightColour, strength < 1 ? RingStyle::Faint : RingStyle::Whole);
}

void drawOthers(Canvas& canvas, const MatchView& view, const MapProjection& projection,
                std::optional<Footprint> ghost) {
    const Scene& scene = *view.scene;
    int shown = 0;
    for (const StructureSighting& structure : scene.structures) {
        const Kind& kind = scene.rules[structure.kind];
        const Footprint footprint = footprintOf(scene.rules, structure);
        const float reach = std::max(kind.range, kind.light);
        if (reach <= 0 || footprint == ghost || !view.world.grown(reach).contains(footprint.centre())) continue;
        const Vec2 centre = projection.toScreen(footprint.centre());
        if (shines(kind, structure.health)) drawGlow(canvas, centre, kind.light * projection.scale(), 0.55F);
        if (kind.range > 0) drawRing(canvas, centre, kind.range * projection.scale(), rangeColour, RingStyle::Faint);
        if (++shown == maxOthersShown) return;
    }
}

bool seesLessByNight(const Scene& scene) { return scene.standing.features.nights && scene.rules.darkSight < 1; }

void drawReach(Canvas& canvas, const Scene& scene, const Kind& kind, Vec2 centre, float scale) {
    if (kind.light > 0) drawGlow(canvas, centre, kind.light * scale, 1);
    if (kind.range <= 0) return;
    fillDisc(canvas, centre, kind.range * scale, rangeColour.faded(0.07F));
    drawRing(canvas, centre, kind.range * scale, rangeColour, RingStyle::Whole);
    if (seesLessByNight(scene))
        drawRing(canvas, centre, kind.range * scene.rules.darkSight * scale, darkColour, RingStyle::Dashed);
    if (kind.minRange <= 0) return;
    fillDisc(canvas, centre, kind.minRange * scale, blood.faded(0.2F));
    drawRing(canvas, centre, kind.minRange * scale, blood, RingStyle::Whole);
}

/// The order that the routes should allow for. One that is only too far or too dear still counts.
std::optional<BuildOrder> plannedAt(const Scene& scene, const std::optional<BuildSite>& site) {
    if (!site || !site->kind) return std::nullopt;
    const Kind& kind = scene.rules[*site->kind];
    const bool turnsTheHorde = kind.improves
                                   ? isBarrier(kind)
                                   : kind.obstacle != Obstacle::Fixture && isFreeGround(scene.grid, site->footprint);
    return turnsTheHorde ? std::optional(BuildOrder{*site->kind, site->footprint.corner}) : std::nullopt;
}

struct LegendEntry {
    std::string_view name;
    std::function<void(Vec2)> drawMark;
};

} // namespace

void PlacementPreview::update(const MatchView& view, const Builder& builder) {
    const Scene& scene = *view.scene;
    const std::optional<BuildSite>& site = builder.site();
    // While the key is held there is no site, and the marks of the kind stay as they were.
    if (site) kind_ = site->kind;
    ghost_ = site && site->kind ? std::optional(site->footprint) : std::nullopt;
    quarrying_ = kind_ && scene.rules[*kind_].remoteness > 0;
    if (quarrying_) quarryGround_.update(scene, *kind_, tileAt(view.world.centre()));
    routes_.update(view, plannedAt(scene, site));
}

std::span<const Tile> PlacementPreview::quarryTiles() const {
    return quarrying_ ? quarryGround_.tiles() : std::span<const Tile>();
}

void PlacementPreview::drawInWorld(Canvas& canvas, const MatchView& view) const {
    const MapProjection projection{view.world, canvas.bounds()};
    for (const Tile tile : quarryTiles()) {
        if (!view.world.grown(tileSize).contains(centreOf(tile))) continue;
        const Box box{projection.toScreen(boxOf(tile).min), projection.toScreen(boxOf(tile).max)};
        fillBox(canvas, box.grown(-1.5F), 3, quarryColour.faded(0.3F + 0.08F * view.pulse()));
    }
    if (kind_) {
        const Kind& kind = view.scene->rules[*kind_];
        if (kind.range > 0 || kind.light > 0) drawOthers(canvas, view, projection, ghost_);
        if (ghost_) drawReach(canvas, *view.scene, kind, projection.toScreen(ghost_->centre()), projection.scale());
    }
    routes_.drawInWorld(canvas, view);
}

void PlacementPreview::drawOnMap(Canvas& canvas, const MapProjection& projection) const {
    const float half = std::max(0.6F, projection.scale() * tileSize / 2);
    for (const Tile tile : quarryTiles())
        fillBox(canvas, Box::around(projection.toScreen(centreOf(tile)), half), 0, quarryColour.faded(0.7F));
    routes_.drawOnMap(canvas, projection, 1);
}

std::optional<Vec2> PlacementPreview::unseenQuarryGround(const MatchView& view) const {
    const std::span<const Tile> tiles = quarryTiles();
    if (tiles.empty() || std::ranges::any_of(tiles, [&](Tile tile) { return view.world.contains(centreOf(tile)); }))
        return std::nullopt;
    return centreOf(
        std::ranges::min(tiles, {}, [&](Tile tile) { return distance(centreOf(tile), view.world.centre()); }));
}

void PlacementPreview::drawLegend(Canvas& canvas, const MatchView& view, Box& space) const {
    std::vector<LegendEntry> entries;
    const auto ring = [&](std::string_view name, Colour colour, RingStyle style) {
        entries.push_back({name, [&canvas, colour, style](Vec2 at) { drawRing(canvas, at, 6, colour, style); }});
    };
    const Kind none;
    const Kind& kind = kind_ ? view.scene->rules[*kind_] : none;
    if (kind.range > 0) ring("Range", rangeColour, RingStyle::Whole);
    if (kind.range > 0 && seesLessByNight(*view.scene)) ring("Range in the dark", darkColour, RingStyle::Dashed);
    if (kind.minRange > 0) ring("Too close to hit", blood, RingStyle::Whole);
    if (kind.range > 0 || kind.light > 0) ring("Lit by night", lightColour, RingStyle::Whole);
    if (quarrying_)
        entries.push_back({"Good stone", [&](Vec2 at) { fillBox(canvas, Box::around(at, 6), 2, quarryColour); }});
    if (!routes_.routes().empty())
        entries.push_back({"The horde's route", [&](Vec2 at) { fillPointer(canvas, at, {7, 0}, routeColour); }});
    if (std::ranges::any_of(routes_.routes(), [](const HordeRoute& route) { return route.breach.has_value(); })) {
        entries.push_back({"Where it breaks in", [&](Vec2 at) { drawBreach(canvas, at, 6); }});
    }
    constexpr float lineHeight = 19;
    const float height = lineHeight * static_cast<float>(entries.size()) + 12;
    if (entries.empty() || height > heightOf(space)) return;
    Box strip = cutBottom(space, height, 6);
    Box plate = cutRight(strip, 164);
    drawPlate(canvas, plate, 0.85F);
    plate = inset(plate, 8, 6);
    for (const LegendEntry& entry : entries) {
        Box line = cutTop(plate, lineHeight);
        entry.drawMark(cutLeft(line, 18, 6).centre());
        label(canvas, entry.name, line, {12, cream});
    }
}

} // namespace stockade::ui
