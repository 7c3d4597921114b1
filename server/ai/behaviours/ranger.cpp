#include "server/ai/behaviours/ranger.hpp"

#include "server/ai/march.hpp"
#include "server/ai/travel.hpp"
#include "shared/world/line_of_sight.hpp"

namespace stockade {
namespace {

constexpr int stepsWorthLeavingAWave = 14;
constexpr float downTheLane = 0.8F; ///< The cosine of the most that an arrow may slant across one.

/// An arrow in one of its danger lanes that will hit it where it stands.
const Projectile* incomingArrow(const RangerRules& rules, const Turn& turn) {
    const Unit& self = turn.self;
    const World& world = turn.world;
    const auto* entry =
        world.index.arrows.nearest(self.position, rules.dangerLength, 0, [&](const SpatialGrid::Entry& shot) {
            const Projectile& arrow = world.projectiles[shot.row];
            const Vec2 offset = arrow.position - self.position;
            const float width = self.radius + world.rules[arrow.kind].radius;
            const auto lane = laneOf(offset, rules.dangerLength, width);
            const bool threatens = lane && dot(*lane, arrow.direction) < -downTheLane &&
                                   std::abs(cross(offset, arrow.direction)) <= width &&
                                   hasLineOfSight(world.grid, arrow.position, self.position);
            return threatens ? length(offset) : SpatialGrid::refused;
        });
    return entry != nullptr ? &world.projectiles[entry->row] : nullptr;
}

bool dodge(Ranger& self, const RangerRules& rules, Turn& turn) {
    if (turn.self.state == State::Dodge) {
        if (!turn.hasLasted(rules.dodgeDistance / rules.dodgeSpeed)) return true;
        turn.stand();
        if (turn.world.now < self.arrowGoneAt) return true;
    }
    const Projectile* arrow = turn.world.now >= self.dodgeReadyAt ? incomingArrow(rules, turn) : nullptr;
    if (arrow == nullptr) return false;
    const Vec2 from = turn.self.position;
    const Vec2 aside = perpendicular(axisAlong(arrow->direction));
    const Vec2 nearer = dot(from - arrow->position, aside) >= 0 ? aside : -aside;
    for (const Vec2 side : {nearer, -nearer}) {
        if (!walkable(turn.world.grid, from, from + side * rules.dodgeDistance, turn.self.body())) continue;
        turn.become(State::Dodge, "an arrow is coming down its lane");
        turn.move(side, rules.dodgeSpeed);
        self.stepTo.reset();
        const float flight = distance(arrow->position, from) / std::max(turn.world.rules[arrow->kind].speed, 1.0F);
        self.arrowGoneAt = turn.world.now + ticksIn(std::min(flight, rules.dodgeCooldown));
        self.dodgeReadyAt = turn.world.now + ticksIn(rules.dodgeCooldown);
        return true;
    }
    return false;
}

/// Of routes that are equally short it takes the one that soonest has its prey in a lane; from afar, the straightest.
std::optional<Tile> nextStep(const RangerRules& rules, const DistanceField& field, Tile here, Tile course) {
    const Tile apart = field.root() - here;
    if (length(cornerOf(apart)) > rules.lanes.gun.range) return field.next(here, course);
    const bool nearerInColumn = std::abs(apart.x) < std::abs(apart.y);
    return field.next(here, nearerInColumn ? Tile{std::clamp(apart.x, -1, 1), 0} : Tile{0, std::clamp(apart.y, -1, 1)});
}

/// From the middle of one tile to the middle of the next. False if the field has no next.
bool stepAlong(Ranger& self, const RangerRules& rules, const DistanceField& field, Turn& turn) {
    const Vec2 position = turn.self.position;
    const Tile here = tileAt(position);
    if (self.stepTo) {
        const Vec2 course = cornerOf(self.course) / tileSize;
        const bool passed = dot(centreOf(*self.stepTo) - position, course) < 0.5F;
        const bool strayed = here != *self.stepTo && here != *self.stepTo - self.course;
        if (passed || strayed || turn.world.grid.blocks(*self.stepTo, Traffic::Monster)) self.stepTo.reset();
    }
    if (!self.stepTo) {
        self.stepTo = nextStep(rules, field, here, self.course);
        if (!self.stepTo) return false;
        self.course = *self.stepTo - here;
    }
    turn.walkTo(centreOf(*self.stepTo), turn.kind().speed);
    return true;
}

/// It has come into the lane from the side, and takes its last step while it aims: from the edge, shots graze corners.
void squareUp(Ranger& self, const RangerRules& rules, Turn& turn) {
    const Unit* prey = turn.world.present(self.prey);
    if (!self.stepTo || prey == nullptr) return;
    const Vec2 course = cornerOf(self.course) / tileSize;
    const float offCentre = dot(prey->position - turn.self.position, course);
    if (offCentre > rules.lanes.halfWidth / 2 && offCentre <= rules.lanes.halfWidth) {
        turn.move(course, turn.kind().speed);
    } else {
        self.stepTo.reset();
    }
}

/// Beyond the search that rangers share, the horde's field brings it nearer.
void closeFromAfar(Ranger& self, const Unit& prey, Turn& turn) {
    const FlowField& flow = turn.ways.flow(FlowGoal::Players, turn.self.radius);
    if (!self.detouring && flow.barrier(turn.world.grid, turn.self.position)) {
        self.detouring = true;
        turn.mind.journey.drop();
    }
    if (self.detouring) {
        travel(turn, prey.position, {turn.kind().speed});
    } else {
        turn.walk(flow.direction(turn.self.position), turn.kind().speed);
    }
}

bool pursue(Ranger& self, const RangerRules& rules, Turn& turn) {
    const World& world = turn.world;
    const WalkMap& map = turn.ways.mapFor(turn.self.body());
    const auto reachable = [&](const Unit& player) { return map.connected(turn.self.position, player.position); };
    const Unit* prey = world.present(self.prey);
    if (prey == nullptr || turn.every(0.5F)) {
        const float range = turn.self.inWave ? stepsWorthLeavingAWave * tileSize : SpatialGrid::refused;
        if (prey != nullptr && !(within(prey->position, turn.self.position, range) && reachable(*prey))) prey = nullptr;
        prey = steadier(turn.self, prey, nearestPlayer(world, turn.self, range, reachable));
    }
    self.prey = prey != nullptr ? prey->handle : UnitHandle{};
    if (prey == nullptr) return false;

    const DistanceField* field = turn.stepsTo(*prey);
    const auto steps = field != nullptr ? field->steps(tileAt(turn.self.position)) : std::nullopt;
    const int limit = stepsWorthLeavingAWave * (turn.self.state == State::Pursue ? 3 : 2) / 2;
    if (turn.self.inWave && (!steps || *steps > limit)) return false;
    if (turn.self.state != State::Pursue) self.stepTo.reset();
    turn.become(State::Pursue, "no player is in its lanes");
    if (steps && turn.self.radius <= smallRadius) {
        self.detouring = false;
        if (!stepAlong(self, rules, *field, turn)) turn.walkTo(prey->position, turn.kind().speed);
    } else {
        closeFromAfar(self, *prey, turn);
    }
    return true;
}

} // namespace

void Ranger::think(const RangerRules& rules, Turn& turn) {
    if (dodge(*this, rules, turn)) return;
    if (watch.shoot(turn, rules.lanes)) {
        squareUp(*this, rules, turn);
        return;
    }
    if (pursue(*this, rules, turn)) return;
    if (turn.self.inWave) {
        raid(turn, rules.lanes.gun);
    } else {
        turn.become(State::Idle, "there is no player that it can reach");
        turn.stand();
    }
}

std::vector<Vec2> Ranger::route(const RangerRules& rules, const DistanceField& field, const Unit& self) const {
    Tile tile = stepTo.value_or(tileAt(self.position));
    std::vector<Vec2> corners{centreOf(tile)};
    Tile last = course;
    while (const auto next = nextStep(rules, field, tile, last)) {
        if (*next - tile == last) corners.pop_back();
        corners.push_back(centreOf(*next));
        last = *next - tile;
        tile = *next;
    }
    return corners;
}

void Ranger::explain(const RangerRules& rules, Sketch& sketch) const {
    sketchLanes(sketch, rules.lanes.gun.range, rules.lanes.halfWidth, Sketch::Blue);
    const Sketch::Colour danger = sketch.world.now >= dodgeReadyAt ? Sketch::Red : Sketch::Black;
    sketchLanes(sketch, rules.dangerLength, sketch.self.radius, danger);
    if (stepTo && sketch.self.state == State::Pursue) sketch.spot(centreOf(*stepTo), Sketch::Aqua);
    sketch.target(prey, Sketch::Orange);
    sketch.countdown("can dodge in", dodgeReadyAt);
}

} // namespace stockade
