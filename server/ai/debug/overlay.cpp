// Builds the AI overlay for one client's view. Asking for it must never change the match.
#include "server/ai/minds.hpp"

namespace stockade {
namespace {

constexpr float pointerReach = 160; ///< How far from the pointer a creature still counts as under it.
constexpr int marchStepsShown = 24;
constexpr std::size_t maxTilesPreviewed = 160 * 160;
constexpr std::size_t crowd = 24; ///< More units than this in view would bury each other in labels and lines.

FlowOverlay headingsIn(const FlowField& field, const Grid& grid, Box view) {
    const Tile first = tileAt(grid.bounds().nearestTo(view.min));
    const Tile last = tileAt(grid.bounds().grown(-1).nearestTo(view.max));
    FlowOverlay flow{first, last.x - first.x + 1};
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x)
            flow.headings.push_back(static_cast<std::uint8_t>(field.heading({x, y})));
    }
    return flow;
}

/// The horde's own field is kept up only while someone marches. Builders want to see by day where it will lead.
FlowOverlay flowIn(const FlowFieldCache& flowFields, const World& world, Box view) {
    if (!flowFields.hordeGoal()) return {};
    const auto marches = [](const Unit& unit) { return unit.state == State::March && !unit.flies; };
    if (world.grid.area() > maxTilesPreviewed || std::any_of(world.units.begin(), world.units.end(), marches)) {
        return headingsIn(flowFields.peek(*flowFields.hordeGoal()), world.grid, view);
    }
    return headingsIn(flowFields.preview(world), world.grid, view);
}

/// The next stretch of the way down the horde's field.
std::vector<Vec2> routeDown(const FlowField& field, Tile tile) {
    std::vector<Vec2> route;
    int course = FlowField::nowhere;
    for (int steps = 0; steps < marchStepsShown && field.heading(tile) != FlowField::nowhere; ++steps) {
        if (std::exchange(course, field.heading(tile)) == field.heading(tile)) route.pop_back();
        tile = tile + compass[course];
        route.push_back(centreOf(tile));
    }
    return route;
}

/// Keeps one unit of each kind in each square of three tiles: the one under the pointer, or else the oldest.
void thinOut(std::vector<const Unit*>& units, const Unit* pointed) {
    const auto group = [](const Unit* unit) {
        const Tile square = tileAt(unit->position / 3);
        return std::tuple(square.y, square.x, unit->kind);
    };
    std::ranges::sort(units, {},
                      [&](const Unit* unit) { return std::tuple(group(unit), unit != pointed, unit->serial); });
    units.erase(std::ranges::unique(units, {}, group).begin(), units.end());
}

} // namespace

UnitOverlay Minds::overlayOf(const World& world, const Unit& unit, const AiOverlayRequest& request,
                             bool detailed) const {
    UnitOverlay aiOverlay{unit.kind, unit.position, unit.state, unit.health};
    const Mind& mind = minds_[unit.handle.index];
    const BehaviourState& memory = memories_[unit.handle.index];
    const BehaviourBinding& behaviour = behaviours_[rowOf(unit.kind)];
    const FlowFieldCache& flowFields = navigation_.flowFields;
    if (request.paths) {
        aiOverlay.path.assign(mind.path.waypoints.rbegin(), mind.path.waypoints.rend());
        const auto* ranger = unit.state == State::Pursue ? std::get_if<Ranger>(&memory) : nullptr;
        const DistanceField* field =
            ranger != nullptr && !ranger->detouring ? navigation_.distanceFields.find(ranger->prey) : nullptr;
        if (field != nullptr) aiOverlay.path = ranger->route(std::get<RangerRules>(*behaviour.tuning), *field, unit);
        if (unit.state == State::March && flowFields.hordeGoal() && !unit.flies) {
            aiOverlay.path = routeDown(flowFields.peek(*flowFields.hordeGoal(), unit.radius), tileAt(unit.position));
        }
    }
    if (!request.minds || behaviour.explain == nullptr) return aiOverlay;
    const Senses senses(world, navigation_, unit);
    DebugDraw draw(senses, mind, aiOverlay, detailed);
    behaviour.explain(memory, *behaviour.tuning, draw);
    draw.countdown("can attack in", mind.readyAt);
    for (const Mind::Transition& change : mind.transitions) {
        if (detailed && change.reason != nullptr) aiOverlay.changes.push_back({change.tick, change.to, change.reason});
    }
    return aiOverlay;
}

AiOverlay Minds::aiOverlay(const World& world, const AiOverlayRequest& request,
                           const ScriptExplainer& explainScripted) const {
    // The request is a client's, so it is held to the map and to about one screen.
    const Vec2 middle = world.grid.bounds().nearestTo(request.view.centre());
    const Box most = Box::around(middle, viewSize);
    const Box view{most.nearestTo(request.view.min), most.nearestTo(request.view.max)};
    AiOverlay aiOverlay{world.now};
    const bool wellFormed = view.min.x <= view.max.x && view.min.y <= view.max.y; // Not so with a NaN.
    if (!wellFormed) return aiOverlay;
    if (request.flow) aiOverlay.flow = flowIn(navigation_.flowFields, world, view);
    if (!request.minds && !request.paths) return aiOverlay;

    std::vector<const Unit*> units;
    const Unit* pointed = nullptr;
    float nearest = pointerReach;
    const auto isScripted = [&](const Unit& unit) { return world.book.tuningOf<ScriptRules>(unit.kind) != nullptr; };
    forEachUnitIn(world, view.grown(2 * tileSize), [&](const Unit& unit) {
        const bool thinks = behaviours_[rowOf(unit.kind)].think != nullptr || isScripted(unit);
        if (!thinks || unit.lastThought == world.detailsOf(unit).born) return;
        units.push_back(&unit);
        if (!request.pointer || distance(unit.position, *request.pointer) > nearest) return;
        nearest = distance(unit.position, *request.pointer);
        pointed = &unit;
    });
    if (units.size() > crowd) thinOut(units, pointed);
    const auto remoteness = [&](const Unit* unit) {
        return unit == pointed ? -1 : lengthSquared(unit->position - middle);
    };
    std::sort(units.begin(), units.end(), [&](const Unit* a, const Unit* b) { return remoteness(a) < remoteness(b); });
    units.resize(std::min(units.size(), AiOverlay::maxUnits));
    for (const Unit* unit : units) {
        aiOverlay.units.push_back(overlayOf(world, *unit, request, unit == pointed));
        if (request.minds && isScripted(*unit)) explainScripted(*unit, aiOverlay.units.back(), unit == pointed);
    }
    return aiOverlay;
}

} // namespace stockade
