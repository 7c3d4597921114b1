#include "server/ai/skills/ambush.hpp"

#include "server/ai/skills/targeting.hpp"

#include <cmath>
#include <utility>

namespace stockade {
namespace {

constexpr float frontArc = 150;                ///< The angle before a player in which they count as facing it.
constexpr float circleSeconds = 2;             ///< After which it gives up circling, and rushes in.
constexpr float sweepSeconds = 7;              ///< For a guard to look both ways.
constexpr float groveDistance = 10 * tileSize; ///< From the town centre, beyond which a villager is worth stalking.

bool isFacedBy(const Senses& senses, const Unit& player) {
    return std::abs(turnBetween(player.facing, angleOf(senses.self.position - player.position))) < frontArc / 2;
}

/// It keeps its eyes on the player, and lopes sideways toward the nearer way behind them. False if a wall is in the
/// way.
bool circleRound(const StalkerRules& rules, const Senses& senses, Intent& intent, const Unit& player) {
    const Vec2 outward = normalised(senses.self.position - player.position);
    const Vec2 way = perpendicular(outward) * (cross(directionOf(player.facing), outward) >= 0 ? 1.0F : -1.0F);
    if (!senses.canWalkStraightTo(senses.self.position + way * rules.lookAhead)) return false;
    intent.become(State::Circle, "its prey is facing it");
    intent.move(way, rules.rushSpeed);
    intent.face(angleOf(-outward));
    return true;
}

} // namespace

bool isInCone(const StalkerRules& rules, const Senses& senses, Vec2 point) {
    const Vec2 eye = senses.self.position;
    return within(eye, point, rules.sight) &&
           std::abs(turnBetween(senses.self.facing, angleOf(point - eye))) <= rules.cone / 2 && senses.canSee(point);
}

void standGuard(const StalkerRules& rules, const Senses& senses, Intent& intent) {
    intent.become(State::Watch, "nobody is in sight");
    if (!within(senses.self.position, senses.home(), tileSize) &&
        moveTo(senses, intent, senses.home(), prowl(rules, senses.kind().speed)) == MoveStatus::Moving) {
        return;
    }
    const std::optional<Errand>& errand = senses.standing().errand;
    const float outward = errand ? angleOf(senses.home() - errand->site) : 0;
    // Each guard is at another point of its sweep, so the gaps between them open by turns.
    const float phase = 360 * secondsIn(senses.ticksAlive()) / sweepSeconds + outward;
    intent.stand();
    intent.face(
        turnToward(intent.facing(), outward + rules.sweep * directionOf(phase).y, rules.turnRate * senses.elapsed()));
}

bool Ambush::holdDown(const StalkerRules& rules, const Senses& senses, Intent& intent) {
    if (intent.state() != State::Pin) return false;
    const Unit* player = senses.find(victim);
    pinAt = senses.now() + ticksIn(rules.pinCooldown);
    if (player == nullptr || !senses.isPinning(*player)) return false;
    intent.confront(player->position);
    intent.strike(victim, rules.blow);
    return true;
}

bool Ambush::spring(const StalkerRules& rules, const Senses& senses, Intent& intent, const Unit& player) {
    if (!isCunning(rules, senses) || player.role != Role::Player || player.state == State::Pinned) return false;
    const float away = distance(senses.self.position, player.position);
    if (away > rules.circleDistance) {
        circleUntil = senses.now() + ticksIn(circleSeconds);
        return false;
    }
    if (isFacedBy(senses, player))
        return away > rules.reach && senses.now() < circleUntil && circleRound(rules, senses, intent, player);
    if (away > rules.reach || senses.now() < pinAt || rules.aloneDistance <= 0 ||
        !senses.isAlone(player, rules.aloneDistance))
        return false;
    victim = player.handle;
    intent.become(State::Pin, "got behind a player who is alone");
    intent.confront(player.position);
    intent.act(Pin{player.player});
    return true;
}

bool Ambush::stalkVillager(const StalkerRules& rules, const Senses& senses, Intent& intent) {
    if (senses.every(0.5F)) {
        const Structure* centre = senses.townCentre();
        victim = handleOf(senses.nearestVillager(rules.hearing, [&](const Unit& villager) {
            const bool exposed = centre == nullptr || centre->distanceTo(villager.position) > groveDistance ||
                                 isInCone(rules, senses, villager.position);
            return exposed && senses.hasPathTo(villager.position);
        }));
    }
    const Unit* villager = senses.find(victim);
    if (villager == nullptr || villager->role != Role::Villager) return false;
    if (within(senses.self.position, villager->position, rules.reach) && senses.canSee(villager->position)) {
        intent.become(State::Attack, "caught a villager");
        intent.confront(villager->position);
        intent.strike(victim, rules.blow);
        return true;
    }
    intent.become(State::Stalk, "hears a villager");
    if (moveTo(senses, intent, villager->position, prowl(rules, rules.rushSpeed)) == MoveStatus::Blocked) victim = {};
    return true;
}

void Ambush::challenge(const StalkerRules& rules, const Senses& senses, Intent& intent, bool seesPlayer) {
    if (!seesPlayer) {
        challengingSince.reset();
    } else if (!challengingSince) {
        challengingSince = senses.now();
    } else if (senses.now() - *challengingSince >= ticksIn(rules.alarmSeconds)) {
        intent.act(RaiseAlarm{});
    }
}

void Ambush::mindWounds(const StalkerRules& rules, const Senses& senses, Intent& intent, bool wounded, float missing) {
    if (!senses.self.inWave || !isCunning(rules, senses)) return;
    const bool whole = missing <= 0;
    if (licksWounds && whole && !senses.wasSummoned() && !std::exchange(hasReturned, true)) {
        intent.act(Summon{senses.self.kind, rules.pack, senses.maxHealth()});
    }
    licksWounds = wounded || (licksWounds && !whole);
}

void Ambush::explain(const StalkerRules& rules, DebugDraw& draw) const {
    if (!isCunning(rules, draw.senses)) return;
    if (draw.self.state == State::Stalk || draw.self.state == State::Pin) draw.target(victim, DebugDraw::Orange);
    if (licksWounds && !hasReturned) draw.note("will return with", static_cast<float>(rules.pack));
    if (challengingSince) draw.countdown("raises the alarm in", *challengingSince + ticksIn(rules.alarmSeconds));
    draw.countdown("can pin in", pinAt);
}

} // namespace stockade
