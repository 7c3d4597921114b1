#include "client/render/world/overlay.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/world/belief.hpp"
#include "client/render/world/view_cone.hpp"
#include "shared/math/angle.hpp"

#include <fmt/core.h>

#include <ranges>

namespace stockade {
namespace {

constexpr float pairsWithin = 48; ///< How far a sprite may be from where the server said its unit was.
constexpr float lineHeight = 14;

/// Where the overlay's unit is drawn. The overlay is from another tick than the scene and has no serials, so the
/// nearest unit of its kind is taken.
Vec2 drawnPosition(const Scene& scene, const UnitOverlay& mind) {
    Vec2 nearest = mind.position;
    float least = pairsWithin * pairsWithin;
    for (const UnitSighting& unit : scene.units) {
        const float apart = lengthSquared(unit.position - mind.position);
        if (unit.kind != mind.kind || apart >= least) continue;
        least = apart;
        nearest = unit.position;
    }
    return nearest;
}

/// A view cone, with a ray that sweeps across it.
void paintSight(const DrawContext& context, const ViewCone& cone, Paint paint) {
    paintCone(context, context.frame.signs, cone, paint, 0.2F);
    const float turn = std::min(cone.arc, 360.0F) / 2 * std::sin(context.clock * 3);
    context.penOn(context.frame.signs).line(cone.apex, cone.rimAt(context.scene.grid, turn), 1.5F, paint);
}

void paintFigure(const DrawContext& context, const DebugShape& figure, Vec2 unit) {
    const Pen pen = context.penOn(context.frame.signs);
    const Vec2 origin = figure.attached ? unit : Vec2{};
    const Vec2 at = origin + figure.at;
    const Vec2 to = origin + figure.to;
    const Paint paint = Paint::of(figure.colour);
    switch (figure.shape) {
    case DebugShape::Shape::Circle: return pen.circle(at, figure.radius, 1.7F, paint * 0.9F);
    case DebugShape::Shape::Rings:
        for (const float radius : {6.0F, 12.0F, 18.0F})
            context.penOn(context.frame.floor).circle(at, radius, 1.7F, paint);
        return;
    case DebugShape::Shape::Spot:
        context.frame.signs.add(context.props.disc, SpriteTransform::scaled(at, 0.21F), palette::white);
        return context.frame.signs.add(context.props.disc, SpriteTransform::scaled(at, 0.16F), paint);
    case DebugShape::Shape::Line: return pen.line(at, to, 1.5F, paint * 0.9F);
    case DebugShape::Shape::Box: pen.fill({at, to}, paint * 0.2F); return pen.outline({at, to}, 1.5F, paint);
    case DebugShape::Shape::Cone: return paintSight(context, {at, angleOf(to - at), figure.radius, figure.arc}, paint);
    }
}

void paintPath(const DrawContext& context, Vec2 from, std::span<const Vec2> path) {
    const Pen pen = context.penOn(context.frame.signs);
    for (const Vec2 waypoint : path) {
        pen.line(from, waypoint, 4, palette::night * 0.45F);
        pen.line(from, waypoint, 2, palette::gold);
        context.frame.signs.add(context.props.disc, SpriteTransform::scaled(waypoint, 0.11F), palette::gold);
        from = waypoint;
    }
}

/// A state that a mod's script has named comes as "NAME: REASON", in the latest change.
std::string_view stateNameOf(const UnitOverlay& mind) {
    if (mind.state != State::Scripted || mind.changes.empty()) return nameOf(mind.state);
    const std::string_view reason = mind.changes.back().reason;
    return reason.substr(0, reason.find(':'));
}

std::string describe(const StateChange& change) {
    return change.to == State::Scripted ? change.reason : fmt::format("{}: {}", nameOf(change.to), change.reason);
}

bool isUnderPointer(const UnitOverlay& mind) {
    return !mind.variables.empty() || (mind.state != State::Scripted && !mind.changes.empty());
}

/// The variables and the last changes of state, on a card beside the unit and within the view.
void paintCard(const DrawContext& context, const UnitOverlay& mind, Vec2 unit, Tick now) {
    std::vector<Label> lines{{.text = context.scene.rules[mind.kind].title, .paint = palette::gold}};
    for (const std::string& variable : mind.variables) lines.push_back({.text = variable});
    for (const auto& change : std::views::reverse(mind.changes)) {
        lines.push_back({.text = fmt::format("{:.1f} s ago, {}", secondsIn(now - change.tick), describe(change)),
                         .paint = Paint::of(0xB4ECFF)});
    }
    std::size_t longest = 0;
    for (const Label& line : lines) longest = std::max(longest, line.text.size());
    const float zoom = 1 / std::min(context.scale, 1.0F); // A small window does not shrink the text.
    const Vec2 size =
        Vec2{static_cast<float>(longest) * 6.2F + 18, static_cast<float>(lines.size()) * lineHeight + 12} * zoom;
    const bool fitsEast = unit.x + 44 + size.x < context.view.max.x;
    // The HUD covers the bottom of the screen.
    const bool below = unit.y + 28 + size.y < std::lerp(context.view.min.y, context.view.max.y, 0.8F);
    const Box room{context.view.min, context.view.max - size};
    const Vec2 corner = room.nearestTo(unit + Vec2{fitsEast ? 44 : -44 - size.x, below ? 28 : -28 - size.y});
    const Pen pen = context.penOn(context.frame.signs);
    pen.line(unit, Box{corner, corner + size}.nearestTo(unit), 1, palette::gold);
    pen.fill({corner, corner + size}, palette::night * 0.88F);
    pen.outline({corner, corner + size}, 1, palette::gold);
    // Labels are drawn last, so remove those that would show through the card.
    std::erase_if(context.frame.labels,
                  [&](const Label& label) { return Box{corner, corner + size}.grown(10).contains(label.position); });
    Vec2 baseline = corner + Vec2{8, 2};
    for (Label& line : lines) {
        baseline.y += lineHeight * zoom;
        context.frame.labels.push_back({std::move(line.text), baseline, line.paint, 10.5F * zoom, Label::Align::Left});
    }
}

/// The eight-connected graph of the tiles that a monster can cross, with no corner cut.
void paintGraph(const DrawContext& context) {
    const Pen pen = context.penOn(context.frame.floor);
    const auto free = [&](Tile tile) { return !context.scene.grid.blocks(tile, Mover::Monster); };
    forEachTileIn(context.view.grown(tileSize), [&](Tile tile) {
        if (!free(tile)) return context.penOn(context.frame.signs).fill(boxOf(tile).grown(-1), palette::danger * 0.22F);
        for (const Tile step : {Tile{1, 0}, Tile{0, 1}, Tile{1, 1}, Tile{-1, 1}}) {
            if (!free(tile + step) || !free(tile + Tile{step.x, 0}) || !free(tile + Tile{0, step.y})) continue;
            const bool straight = step.x == 0 || step.y == 0;
            pen.line(centreOf(tile), centreOf(tile + step), 0.8F, palette::white * (straight ? 0.4F : 0.18F));
        }
        pen.fill(Box::around(centreOf(tile), 2), palette::white * 0.8F);
    });
}

void paintFlow(const DrawContext& context, const FlowOverlay& flow) {
    if (flow.columns <= 0) return;
    const Pen pen = context.penOn(context.frame.signs);
    for (int index = 0; index < std::ssize(flow.headings); ++index) {
        const std::uint8_t heading = flow.headings[static_cast<std::size_t>(index)];
        const Vec2 centre = centreOf(flow.corner + Tile{index % flow.columns, index / flow.columns});
        if (heading >= FlowOverlay::nowhere || !context.view.grown(tileSize).contains(centre)) continue;
        const Vec2 ahead = directionOf(45.0F * heading);
        pen.line(centre - ahead * 9, centre + ahead * 4, 1.4F, palette::white * 0.75F);
        context.frame.signs.add(context.props.pointer,
                                SpriteTransform::along(centre + ahead * 10, -perpendicular(ahead), 0.8F),
                                palette::white * 0.85F);
    }
}

} // namespace

void paintOverlay(const DrawContext& context, const Overlay& overlay) {
    // Thin lines read better on dimmed ground.
    if (overlay.graph || overlay.flow || overlay.minds || overlay.paths)
        context.penOn(context.frame.ground).fill(context.view.grown(1), palette::night * 0.22F);
    if (overlay.graph) paintGraph(context);
    if (overlay.flow && overlay.aiOverlay != nullptr) paintFlow(context, overlay.aiOverlay->flow);
    if (overlay.flow && context.scene.belief != nullptr && context.scene.standing.features.nights)
        paintBelief(context, *context.scene.belief);
    if (overlay.aiOverlay == nullptr || (!overlay.minds && !overlay.paths)) return;
    const UnitOverlay* studied = nullptr;
    for (const UnitOverlay& mind : overlay.aiOverlay->units) {
        const Vec2 unit = drawnPosition(context.scene, mind);
        if (overlay.paths) paintPath(context, unit, mind.path);
        if (!overlay.minds) continue;
        for (const DebugShape& figure : mind.shapes) paintFigure(context, figure, unit);
        const Vec2 below = unit + Vec2{0, context.scene.rules[mind.kind].radius + 12};
        context.addLabel(
            {fmt::format("{} {:g}", stateNameOf(mind), std::round(mind.health * 10) / 10), below, palette::white, 11},
            1);
        if (isUnderPointer(mind)) studied = &mind;
    }
    if (studied != nullptr)
        paintCard(context, *studied, drawnPosition(context.scene, *studied), overlay.aiOverlay->tick);
}

} // namespace stockade
