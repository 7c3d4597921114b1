#include "server/ai/behaviours/brute.hpp"

#include "server/ai/march.hpp"
#include "server/ai/travel.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/line_of_sight.hpp"

namespace stockade {
namespace {

constexpr float givesUpAt = 1.5F; ///< Times the aggro gap, for a person who runs.

Target nearestVictim(const BruteRules& rules, const Turn& turn) {
    const Unit& self = turn.self;
    const auto reachable = [&](const Destination& where) {
        return turn.ways.mapFor({self.radius, Traffic::Breacher}).connected(self.position, where);
    };
    const Unit* person =
        nearestPerson(turn.world, self, rules.aggroGap, [&](const Unit& unit) { return reachable(unit.position); });
    const float range = self.radius + (person != nullptr ? std::max(gapBetween(self, *person), 0.0F) : rules.aggroGap);
    const Structure* building = turn.world.structures.nearestBuilding(
        self.position, range, [&](const Structure& structure) { return reachable(structure.footprint); });
    if (building != nullptr) return building->handle;
    return person != nullptr ? Target(person->handle) : Target();
}

void goFor(Brute& self, const Target& target, Turn& turn) {
    self.target = target;
    self.noticedAt = bearingOf(turn.world, turn.self, target).value_or(Bearing{}).point;
    self.barrier = {};
    turn.mind.journey.drop();
}

/// A person who has run off is lost; one who is far only because the way to them is long is not.
bool hasEscaped(const Brute& self, const BruteRules& rules, Bearing bearing) {
    return std::holds_alternative<UnitHandle>(self.target) && bearing.gap > givesUpAt * rules.aggroGap &&
           !within(bearing.point, self.noticedAt, 2 * tileSize);
}

/// It finishes what it has hold of, and otherwise changes only for something clearly nearer.
void chooseTarget(Brute& self, const BruteRules& rules, Turn& turn) {
    auto current = bearingOf(turn.world, turn.self, self.target);
    if (current && hasEscaped(self, rules, *current)) current.reset();
    const bool lost = !current && self.target != Target();
    if (current && (turn.self.state == State::Attack || !turn.every(0.5F))) return;
    if (!current && !lost && !turn.every(0.1F)) return;
    const Target nearest = nearestVictim(rules, turn);
    const auto bearing = bearingOf(turn.world, turn.self, nearest);
    if (current && (!bearing || bearing->gap > 0.6F * current->gap - contactGap)) return;
    if (nearest != self.target) goFor(self, nearest, turn);
}

const Structure* findVillage(const Turn& turn) {
    const Structures& structures = turn.world.structures;
    const Structure* centre = structures.nearestOfKind(turn.self.position, turn.world.book.village.townCentre);
    if (centre != nullptr) return centre;
    return structures.nearestBuilding(turn.self.position, SpatialGrid::refused, [](const Structure&) { return true; });
}

/// It has drifted up to walls that leave no way in, whatever may be in range behind them.
bool isWalledOut(const BruteRules& rules, const Turn& turn, const Structure& village) {
    const Vec2 from = turn.self.position;
    const Vec2 ahead = from + limited(village.footprint.centre() - from, turn.self.radius + rules.aggroGap);
    const auto hit = castRay(turn.world.grid, from, ahead, Traffic::Monster);
    return hit && !turn.world.grid.blocks(hit->tile, Traffic::Breacher) &&
           !turn.ways.mapFor(turn.self.body()).connected(from, village.footprint) &&
           turn.ways.mapFor({turn.self.radius, Traffic::Breacher}).connected(from, village.footprint);
}

std::optional<Vec2> pickStray(const BruteRules& rules, Turn& turn, const Structure* village) {
    const Vec2 from = turn.self.position;
    Random& random = turn.own.random;
    float heading = random.between(0, 360);
    if (village != nullptr && random.chance(rules.drift)) {
        heading = angleOf(village->footprint.centre() - from) + random.between(-40, 40);
    }
    const Vec2 point = from + directionOf(heading) * random.between(tileSize, 6 * tileSize);
    return canReach(turn, point) ? std::optional(point) : std::nullopt;
}

void stray(Brute& self, const BruteRules& rules, Turn& turn) {
    if (turn.self.state != State::Wander) self.strayGoal.reset();
    turn.become(State::Wander, "nothing is in range");
    if (self.strayGoal && travel(turn, *self.strayGoal, {rules.wanderSpeed}) == Progress::Going) return;
    turn.stand();
    turn.mind.journey.drop();
    const Structure* village = findVillage(turn);
    if (village != nullptr && isWalledOut(rules, turn, *village)) goFor(self, village->handle, turn);
    self.strayGoal = pickStray(rules, turn, village);
}

/// A placed brute breaks a wall only if there is no way round. One in a wave weighs the wall against the detour.
bool mustBreach(const Brute& self, const Turn& turn) {
    if (turn.self.inWave) return true;
    const auto* building = std::get_if<StructureHandle>(&self.target);
    const Destination where = building != nullptr ? Destination(turn.world.structures.find(*building)->footprint)
                                                  : bearingOf(turn.world, turn.self, self.target)->point;
    const bool inGateway = where.point && turn.world.grid.blocks(tileAt(*where.point), Traffic::Monster);
    return inGateway || !turn.ways.mapFor(turn.self.body()).connected(turn.self.position, where);
}

void rampage(Brute& self, const BruteRules& rules, Turn& turn) {
    const bool breaches = mustBreach(self, turn);
    if (self.barrier != StructureHandle{} && (!breaches || turn.world.structures.find(self.barrier) == nullptr)) {
        self.barrier = {};
        turn.mind.journey.drop();
    }
    const bool atWall = self.barrier != StructureHandle{} &&
                        !touches(turn.world, turn.self, *bearingOf(turn.world, turn.self, self.target));
    const Target victim = atWall ? Target(self.barrier) : self.target;
    const Bearing bearing = *bearingOf(turn.world, turn.self, victim);
    if (touches(turn.world, turn.self, bearing)) {
        turn.become(State::Attack, atWall ? "a wall bars its way" : "has hold of its target");
    } else {
        turn.approachIn(State::Aggro, bearing.gap - contactGap, "a building or a person is in range");
    }
    const Progress progress = closeIn(turn, victim, {.speed = turn.kind().speed, .breaches = breaches && !atWall});
    if (progress == Progress::Arrived) turn.strike(victim, rules.blow);
    if (progress == Progress::Blocked) {
        self.target = {};
        self.barrier = {};
    }
    if (const auto breach = turn.mind.journey.breach; breach && !atWall) {
        if (const Structure* wall = turn.world.structures.at(*breach)) self.barrier = wall->handle;
        turn.mind.journey.drop();
    }
}

} // namespace

void Brute::think(const BruteRules& rules, Turn& turn) {
    chooseTarget(*this, rules, turn);
    if (target != Target()) {
        rampage(*this, rules, turn);
    } else if (turn.self.inWave) {
        march(turn, rules.blow);
    } else {
        stray(*this, rules, turn);
    }
}

void Brute::explain(const BruteRules& rules, Sketch& sketch) const {
    sketch.range(sketch.self.radius + rules.aggroGap, Sketch::Orange);
    sketch.target(target, Sketch::Red);
    sketch.target(barrier, Sketch::Yellow, "must break");
    if (strayGoal && sketch.self.state == State::Wander) sketch.spot(*strayGoal, Sketch::Aqua);
}

} // namespace stockade
