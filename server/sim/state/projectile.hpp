#pragma once

#include "server/sim/rules/tuning.hpp"
#include "server/sim/state/unit.hpp"

#include <array>

namespace stockade {

/// `strength` multiplies the damage and the burning.
constexpr Harm harmOf(const Weapon& weapon, float strength) {
    return {weapon.damage * strength, weapon.knockBack,       weapon.splash,     weapon.slow,
            weapon.slowSeconds,       weapon.burn * strength, weapon.burnSeconds};
}

/// A shot in flight; or, with a fuse, the mark where a blow will land.
struct Projectile {
    static constexpr int maxTargets = 16;

    Handle<Projectile> handle;
    Serial serial{};
    KindId kind{};
    Vec2 position;
    Vec2 direction;
    float range = 0; ///< Pixels still to fly.
    Harm harm;
    Attacker attacker;
    int targets = 1;            ///< How many units it hits before it stops.
    Mover mover = Mover::Sight; ///< Which tiles stop it.
    float wrecking = 0;         ///< Multiplies its damage to a building that it meets or lands on.
    float corrodeSeconds = 0;   ///< For which that building is corroded.
    float rewindTicks = 0;      ///< Lag compensation: it meets units where they were so long ago.
    int fuse = 0;               ///< Ticks from the mark to the blow.
    int age = 0;
    int hitCount = 0;
    std::array<Serial, maxTargets> hit{};
};

} // namespace stockade
