// The brute wanders toward the village, and attacks the nearest building or person until nothing is left in range. It
// walks round walls if it can, and otherwise breaks in where the walk and the walls' health together cost least. In a
// wave it keeps to the horde's field until a victim is in the open, so it breaks in where the horde believes it safest.
#include "server/ai/behaviours/brute.hpp"

#include "server/ai/skills/march.hpp"
#include "server/ai/skills/path_following.hpp"
#include "server/ai/skills/targeting.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float givesUpAt = 1.5F; ///< It gives up on a person who runs this many aggro gaps away.

Target nearestVictim(const BruteRules& rules, const Senses& senses) {
    const auto reachable = [&](const Target& target, const Destination& where) {
        return senses.self.inWave ? senses.hasClearRunTo(*senses.bearingOf(target)) : senses.canBreachTo(where);
    };
    const Unit* person =
        senses.nearestPerson(rules.aggroGap, [&](const Unit& unit) { return reachable(unit.handle, unit.position); });
    const float range =
        senses.self.radius + (person != nullptr ? std::max(gapBetween(senses.self, *person), 0.0F) : rules.aggroGap);
    const Structure* building = senses.nearestBuilding(
        range, [&](const Structure& structure) { return reachable(structure.handle, structure.footprint); });
    if (building != nullptr) return building->handle;
    return person != nullptr ? Target(person->handle) : Target();
}

void goFor(Brute& brute, const Target& target, const Senses& senses, Intent& intent) {
    brute.target = target;
    brute.noticedAt = senses.bearingOf(target).value_or(Bearing{}).point;
    brute.barrier = {};
    intent.mind.path.drop();
}

/// A person has escaped if they are far off and have moved. One who is far only because the brute's path goes a long
/// way round has not.
bool hasEscaped(const Brute& brute, const BruteRules& rules, Bearing bearing) {
    return std::holds_alternative<UnitHandle>(brute.target) && bearing.gap > givesUpAt * rules.aggroGap &&
           !within(bearing.point, brute.noticedAt, 2 * tileSize);
}

/// It keeps a target that it is attacking, and otherwise changes only for one that is clearly nearer.
void chooseTarget(Brute& brute, const BruteRules& rules, const Senses& senses, Intent& intent) {
    auto current = senses.bearingOf(brute.target);
    if (current && hasEscaped(brute, rules, *current)) current.reset();
    const bool lost = !current && brute.target != Target();
    if (current && (intent.state() == State::Attack || !senses.every(0.5F))) return;
    if (!current && !lost && !senses.every(0.1F)) return;
    const Target nearest = nearestVictim(rules, senses);
    const auto bearing = senses.bearingOf(nearest);
    if (current && (!bearing || bearing->gap > clearlyNearer * current->gap - contactGap)) return;
    if (nearest != brute.target) goFor(brute, nearest, senses, intent);
}

const Structure* findVillage(const Senses& senses) {
    const Structure* centre = senses.townCentre();
    return centre != nullptr ? centre : senses.nearestBuilding(anyDistance, acceptAny);
}

/// Whether a wall is just ahead, and the village can be reached only by breaking in.
bool isWalledOut(const BruteRules& rules, const Senses& senses, const Structure& village) {
    const Vec2 from = senses.self.position;
    const Vec2 ahead = from + limited(village.footprint.centre() - from, senses.self.radius + rules.aggroGap);
    const auto hit = castRay(senses.grid(), from, ahead, Mover::Monster);
    return hit && !senses.grid().blocks(hit->tile, Mover::Breacher) && !senses.hasPathTo(village.footprint) &&
           senses.canBreachTo(village.footprint);
}

std::optional<Vec2> pickWanderGoal(const BruteRules& rules, const Senses& senses, Intent& intent,
                                   const Structure* village) {
    const Vec2 from = senses.self.position;
    Random& random = intent.mind.random;
    float heading = random.between(0, 360);
    if (village != nullptr && random.chance(rules.drift)) {
        heading = angleOf(village->footprint.centre() - from) + random.between(-40, 40);
    }
    const Vec2 point = from + directionOf(heading) * random.between(tileSize, 6 * tileSize);
    return senses.canStandAt(point) ? std::optional(point) : std::nullopt;
}

void wander(Brute& brute, const BruteRules& rules, const Senses& senses, Intent& intent) {
    if (intent.state() != State::Wander) brute.wanderGoal.reset();
    intent.become(State::Wander, "nothing is in range");
    if (brute.wanderGoal && moveTo(senses, intent, *brute.wanderGoal, {rules.wanderSpeed}) == MoveStatus::Moving)
        return;
    intent.stand();
    intent.mind.path.drop();
    const Structure* village = findVillage(senses);
    if (village != nullptr && isWalledOut(rules, senses, *village)) goFor(brute, village->handle, senses, intent);
    brute.wanderGoal = pickWanderGoal(rules, senses, intent, village);
}

/// A brute outside a wave breaks a wall only if there is no way round. One in a wave weighs the wall against the
/// detour.
bool mustBreach(const Brute& brute, const Senses& senses) {
    if (senses.self.inWave) return true;
    const auto* building = std::get_if<StructureHandle>(&brute.target);
    const Destination where =
        building != nullptr ? Destination(senses.find(*building)->footprint) : senses.bearingOf(brute.target)->point;
    const bool inGateway = where.point && senses.grid().blocks(tileAt(*where.point), Mover::Monster);
    return inGateway || !senses.hasPathTo(where);
}

void rampage(Brute& brute, const BruteRules& rules, const Senses& senses, Intent& intent) {
    const bool breaches = mustBreach(brute, senses);
    if (brute.barrier != StructureHandle{} && (!breaches || senses.find(brute.barrier) == nullptr)) {
        brute.barrier = {};
        intent.mind.path.drop();
    }
    const bool atWall = brute.barrier != StructureHandle{} && !senses.touches(*senses.bearingOf(brute.target));
    const Target victim = atWall ? Target(brute.barrier) : brute.target;
    const Bearing bearing = *senses.bearingOf(victim);
    if (senses.touches(bearing)) {
        intent.become(State::Attack, atWall ? "a wall bars its way" : "has hold of its target");
    } else {
        intent.approachIn(State::Aggro, bearing.gap - contactGap, "a building or a person is in range");
    }
    const MoveStatus status =
        closeIn(senses, intent, victim, {.speed = senses.kind().speed, .breaches = breaches && !atWall});
    if (status == MoveStatus::Arrived) intent.strike(victim, rules.blow);
    if (status == MoveStatus::Blocked) {
        brute.target = {};
        brute.barrier = {};
    }
    if (const auto breach = intent.mind.path.breach; breach && !atWall) {
        if (const Structure* wall = senses.structureAt(*breach)) brute.barrier = wall->handle;
        intent.mind.path.drop();
    }
}

} // namespace

void Brute::think(const BruteRules& rules, const Senses& senses, Intent& intent) {
    chooseTarget(*this, rules, senses, intent);
    if (target != Target()) {
        rampage(*this, rules, senses, intent);
    } else if (senses.self.inWave) {
        march(senses, intent, rules.blow);
    } else {
        wander(*this, rules, senses, intent);
    }
}

void Brute::explain(const BruteRules& rules, DebugDraw& draw) const {
    draw.range(draw.self.radius + rules.aggroGap, DebugDraw::Orange);
    draw.target(target, DebugDraw::Red);
    draw.target(barrier, DebugDraw::Yellow, "must break");
    if (wanderGoal && draw.self.state == State::Wander) draw.spot(*wanderGoal, DebugDraw::Aqua);
}

} // namespace stockade
