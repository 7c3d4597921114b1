// The spitter dozes until a player comes close, chases for a while, then spits once and stands. It wakes at a smaller
// gap than the one at which it dozes again, so that it does not flicker between the two. In a wave it besieges:
// it stops as soon as a wall or a building is in range, which is farther than a plain tower shoots, and lobs acid.
#include "server/ai/behaviours/spitter.hpp"

#include "server/ai/skills/march.hpp"
#include "server/ai/skills/path_following.hpp"
#include "server/ai/skills/targeting.hpp"

namespace stockade {
namespace {

const Unit* playerWithinGap(const Senses& senses, float gap) {
    return senses.nearestPlayer(gap + senses.self.radius + smallRadius,
                                [&](const Unit& player) { return gapBetween(senses.self, player) <= gap; });
}

/// The wall that the horde's field leads to, if that is in range.
const Structure* wallAhead(const SpitterRules& rules, const Senses& senses) {
    const std::optional<FlowGoal> goal = senses.hordeGoal();
    if (!goal || senses.self.flies) return nullptr;
    const FlowField& flow = senses.flowField(*goal);
    Tile tile = tileAt(senses.self.position);
    for (float walked = 0; walked < 2 * rules.siegeRange && flow.heading(tile) != FlowField::nowhere;
         walked += tileSize) {
        if (const auto barrier = flow.barrier(senses.grid(), centreOf(tile))) return senses.structureAt(*barrier);
        tile = tile + compass[flow.heading(tile)];
    }
    return nullptr;
}

StructureHandle findSiegeTarget(const SpitterRules& rules, const Senses& senses) {
    const auto inRange = [&](const Structure& structure) {
        return structure.obstacle != Obstacle::Tree && structure.distanceTo(senses.self.position) <= rules.siegeRange &&
               senses.canSeeOver(structure.footprint.centre());
    };
    const Structure* target = senses.nearestBuilding(rules.siegeRange, inRange);
    if (target == nullptr) target = wallAhead(rules, senses);
    return target != nullptr && inRange(*target) ? target->handle : StructureHandle{};
}

/// Returns whether it has something to besiege.
bool besiege(Spitter& spitter, const SpitterRules& rules, const Senses& senses, Intent& intent) {
    if (rules.siegeRange <= 0) return false;
    if (senses.every(0.25F)) spitter.besieged = findSiegeTarget(rules, senses);
    const auto bearing = senses.bearingOf(spitter.besieged);
    if (!bearing) return false;
    intent.become(State::Shoot, "the village is in range");
    intent.stand();
    intent.face(angleOf(bearing->point - senses.self.position));
    if (!intent.isReady()) return true;
    intent.mind.readyAt = senses.now() + ticksIn(rules.siegeCooldown);
    intent.act(Blow{});
    intent.act(Telegraph{rules.acid.mark, bearing->point, ticksIn(rules.acid.warning), rules.acid.damage, 1,
                         rules.corrodeSeconds});
    return true;
}

void doze(Spitter& spitter, const SpitterRules& rules, const Senses& senses, Intent& intent, const char* reason) {
    if (senses.self.inWave) {
        if (!besiege(spitter, rules, senses, intent)) raid(senses, intent, rules.gun);
    } else {
        intent.become(State::Idle, reason);
        intent.stand();
    }
}

} // namespace

void Spitter::think(const SpitterRules& rules, const Senses& senses, Intent& intent) {
    if (spitting) {
        spitting = !intent.hasLasted(rules.standSeconds);
        if (!spitting) doze(*this, rules, senses, intent, "has stood its second");
        return;
    }
    const bool chasing = intent.state() == State::Chase;
    const Unit* current = chasing ? senses.find(prey) : nullptr;
    if (current != nullptr && gapBetween(senses.self, *current) > rules.sleepGap) current = nullptr;
    const Unit* player =
        stickyTarget(senses.self, current, playerWithinGap(senses, chasing ? rules.sleepGap : rules.wakeGap));
    prey = handleOf(player);

    if (player == nullptr) {
        doze(*this, rules, senses, intent, "the player got away");
    } else if (chasing && intent.hasLasted(rules.chaseSeconds)) {
        intent.become(State::Shoot, "has chased long enough");
        intent.confront(player->position);
        intent.mind.readyAt = senses.now();
        intent.shoot(rules.gun, intent.heading(), 0);
        spitting = true;
    } else {
        intent.become(State::Chase, "a player came close");
        const Locomotion locomotion{senses.kind().speed};
        if (closeIn(senses, intent, prey, locomotion) == MoveStatus::Blocked)
            seek(senses, intent, player->position, locomotion);
    }
}

void Spitter::explain(const SpitterRules& rules, DebugDraw& draw) const {
    draw.range(draw.self.radius + rules.wakeGap, DebugDraw::Orange);
    draw.range(draw.self.radius + rules.sleepGap, DebugDraw::Green);
    draw.target(prey, DebugDraw::Red);
    if (draw.self.inWave) draw.range(rules.siegeRange, DebugDraw::Yellow);
    draw.target(besieged, DebugDraw::Yellow, "besieges");
    if (draw.self.state == State::Chase) draw.countdown("spits in", draw.mind.stateSince + ticksIn(rules.chaseSeconds));
}

} // namespace stockade
