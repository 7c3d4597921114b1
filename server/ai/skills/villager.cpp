#include "server/ai/skills/villager.hpp"

#include <algorithm>

namespace stockade {
namespace {

// It picks a refuge by trying random points, and grows less fussy as tries fail.
constexpr int refugeTriesPerThought = 4;
constexpr int straightRefuges = 8;    ///< The first so many tries must have a straight run to them.
constexpr int strictRefugeTries = 24; ///< After this many tries, a refuge may be nearer and more to the side.
constexpr float wideningPerTry = 2;   ///< Degrees.

void noteScare(Fear& fear, const PanicRules& rules, const Senses& senses, Vec2 where) {
    if (!within(fear.scares.front().position, where, rules.wariness / 2)) {
        std::shift_right(fear.scares.begin(), fear.scares.end(), 1);
    }
    fear.scares.front() = {where, senses.now() + ticksIn(rules.memorySeconds)};
}

void seekRefuge(Fear& fear, const PanicRules& rules, const Senses& senses, Intent& intent) {
    const Vec2 from = senses.self.position;
    const float away = angleOf(from - fear.scares.front().position);
    for (int tries = 0; tries < refugeTriesPerThought && !fear.refuge; ++tries) {
        const bool proper = ++fear.refugesTried <= strictRefugeTries;
        // In a corner the only way out may be past the monster.
        const float laxity = static_cast<float>(std::max(fear.refugesTried - strictRefugeTries, 0));
        const float spread = std::min(rules.spread + wideningPerTry * laxity, 180.0F);
        const float reach = rules.distance * (proper ? 1 : intent.mind.random.between(0.2F, 1));
        const Vec2 point = from + directionOf(away + intent.mind.random.between(-spread, spread)) * reach;
        const bool picky = fear.refugesTried <= straightRefuges;
        if (senses.canStandAt(point) && (!picky || senses.canWalkStraightTo(point))) fear.refuge = point;
    }
}

void panic(Fear& fear, const PanicRules& rules, const Senses& senses, Intent& intent, const Unit* monster) {
    const bool anew = intent.state() != State::Panic || senses.now() >= fear.calmAt;
    intent.become(State::Panic, "a monster came too close");
    if (anew) fear.calmAt = senses.now() + ticksIn(rules.seconds);
    const bool arrived = fear.refuge && within(*fear.refuge, senses.self.position, tileSize / 4);
    if (anew || (arrived && monster != nullptr)) {
        fear.refuge.reset();
        fear.refugesTried = 0;
        intent.mind.path.drop();
    }
    intent.mind.claimedTree = {};
    seekRefuge(fear, rules, senses, intent);
    intent.stand();
    if (fear.refuge && moveTo(senses, intent, *fear.refuge, {rules.speed}) == MoveStatus::Blocked) fear.refuge.reset();
}

/// One that a wall keeps off is no cause to run.
const Unit* threateningMonster(const PanicRules& rules, const Senses& senses) {
    const Unit* monster = rules.gap > 0 ? senses.nearestMonster(rules.gap) : nullptr;
    if (monster == nullptr || monster->flies) return monster;
    const auto between = castRay(senses.grid(), senses.self.position, monster->position, Mover::Monster);
    const Structure* wall = between ? senses.structureAt(between->tile) : nullptr;
    return wall != nullptr && wall->isBarrier() ? nullptr : monster;
}

bool takeShelter(const PanicRules& rules, const Senses& senses, Intent& intent) {
    const Structure* centre = senses.standing().bell ? senses.townCentre() : nullptr;
    if (centre == nullptr || !senses.hasPathTo(centre->footprint)) return false;
    intent.become(State::Shelter, "the bell is ringing");
    intent.mind.claimedTree = {};
    if (closeIn(senses, intent, centre->handle, {rules.speed}) == MoveStatus::Arrived) intent.act(GoIndoors{});
    return true;
}

} // namespace

bool Fear::takesOver(const PanicRules& rules, const Senses& senses, Intent& intent) {
    const Unit* monster = threateningMonster(rules, senses);
    if (monster != nullptr) noteScare(*this, rules, senses, monster->position);
    if (monster != nullptr || (intent.state() == State::Panic && senses.now() < calmAt)) {
        panic(*this, rules, senses, intent, monster);
        return true;
    }
    return takeShelter(rules, senses, intent);
}

Locomotion Fear::warily(const PanicRules& rules, const Senses& senses, Dangers& storage) const {
    std::size_t known = 0;
    for (const Scare& scare : scares) {
        if (scare.until > senses.now()) storage[known++] = {scare.position, rules.wariness};
    }
    return {.speed = senses.kind().speed, .avoid = std::span(storage).first(known)};
}

void Fear::explain(const PanicRules& rules, DebugDraw& draw) const {
    draw.range(draw.self.radius + rules.gap, DebugDraw::Orange);
    if (refuge && draw.self.state == State::Panic) draw.spot(*refuge, DebugDraw::Blue);
    for (const Scare& scare : scares) {
        if (scare.until > draw.senses.now()) draw.circle(scare.position, rules.wariness, DebugDraw::Red);
    }
    draw.countdown("calm in", calmAt);
}

bool labour(const Senses& senses, Intent& intent, State state, Vec2 point, float seconds, const char* reason) {
    const Tick nextStroke = senses.now() + ticksIn(seconds);
    if (intent.state() != state) intent.mind.readyAt = nextStroke;
    intent.become(state, reason);
    intent.stand();
    intent.face(angleOf(point - senses.self.position));
    if (!intent.isReady()) return false;
    intent.mind.readyAt = nextStroke;
    return true;
}

void loiter(const Senses& senses, Intent& intent, const Locomotion& locomotion, const char* reason) {
    intent.become(State::Idle, reason);
    intent.stand();
    const Structure* centre = senses.townCentre();
    if (centre != nullptr && centre->distanceTo(senses.self.position) > 3 * tileSize)
        moveTo(senses, intent, centre->footprint, locomotion);
}

} // namespace stockade
