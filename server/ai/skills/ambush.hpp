// The cunning of a stalker in a wave, or on guard.
//
// It hunts villagers by ear. It works round a player who faces it, and pins one who is alone if it gets behind them.
// One that has fled lies low until it is whole, and then comes back with others. A guard sweeps its cone to and fro,
// and raises the alarm if it sees a player for long enough. One that a map places does none of this.

#pragma once

#include "server/ai/debug/debug_draw.hpp"
#include "server/ai/skills/path_following.hpp"

namespace stockade {

[[nodiscard]] inline bool isCunning(const StalkerRules& rules, const Senses& senses) {
    return rules.hearing > 0 && (senses.self.inWave || senses.duty() == Duty::Guard);
}
[[nodiscard]] inline float huntingSpeed(const StalkerRules& rules, const Senses& senses) {
    return isCunning(rules, senses) ? rules.rushSpeed : senses.kind().speed;
}
/// A stalker always walks forward, and turns at a bounded rate.
[[nodiscard]] inline Locomotion prowl(const StalkerRules& rules, float speed) {
    return {speed, SteeringLimits{speed, rules.turnRate, rules.lookAhead}};
}
[[nodiscard]] bool isInCone(const StalkerRules& rules, const Senses& senses, Vec2 point);

/// Goes back to its post, and looks outward from the errand.
void standGuard(const StalkerRules& rules, const Senses& senses, Intent& intent);

/// The part of a stalker's memory that this needs. Each function that returns a bool says whether it took over.
struct Ambush {
    UnitHandle victim; ///< The player that it pins, or the villager that it hunts.
    Tick pinAt{};      ///< When it may next pin.
    Tick circleUntil{};
    std::optional<Tick> challengingSince; ///< For how long a guard has had a player in sight.
    bool licksWounds = false;             ///< It has fled, and is not yet whole.
    bool hasReturned = false;

    [[nodiscard]] auto fields() const {
        return std::tie(victim, pinAt, circleUntil, challengingSince, licksWounds, hasReturned);
    }

    /// Goes on mauling a player whom it has pinned.
    bool holdDown(const StalkerRules& rules, const Senses& senses, Intent& intent);
    /// Circles or pins a player whom it sees.
    bool spring(const StalkerRules& rules, const Senses& senses, Intent& intent, const Unit& player);
    bool stalkVillager(const StalkerRules& rules, const Senses& senses, Intent& intent);
    void challenge(const StalkerRules& rules, const Senses& senses, Intent& intent, bool seesPlayer);
    void mindWounds(const StalkerRules& rules, const Senses& senses, Intent& intent, bool wounded, float missing);
    void explain(const StalkerRules& rules, DebugDraw& draw) const;
};

} // namespace stockade
