#pragma once

#include "server/sim/state/table.hpp"
#include "shared/math/random.hpp"
#include "shared/world/map/collision.hpp"
#include "shared/world/view/sightings.hpp"

#include <cmath>

namespace stockade {

struct Unit;
struct Structure;
using UnitHandle = Handle<Unit>;
using StructureHandle = Handle<Structure>;

/// Bodies up to this radius fit through a gap of one tile.
inline constexpr float smallRadius = tileSize / 2;

/// A creature, a dummy or a player's character: the part that every tick reads, in one cache line.
struct alignas(64) Unit {
    Vec2 position;
    Vec2 heading;    ///< The way it means to go, of length 1; zero at rest. A behaviour writes it.
    float speed = 0; ///< With a heading and no speed, those behind queue and do not push it.
    float facing = 0;
    float radius = 0;
    float pace = 1; ///< Below 1 while it is slowed.
    float health = 0;
    UnitHandle handle;
    Serial serial{};
    Tick lastThought{}; ///< When its behaviour last ran.
    PlayerId player = PlayerId::None;
    KindId kind{};
    Role role = Role::Monster;
    State state = State::Idle;
    std::uint8_t attacks = 0;
    std::uint8_t flags = 0;
    bool present = true; ///< False when dead, down, away or leaving: nothing sees or hurts it.
    bool flies = false;
    bool inWave = false;
    bool ownMaxHealth = false; ///< Its full health is not its kind's. Only then must its details be read to show it.

    [[nodiscard]] Body body() const { return {radius, role == Role::Monster ? Mover::Monster : Mover::Friend}; }
    /// A player, or a dummy, which monsters take for one.
    [[nodiscard]] bool isPlayer() const { return role == Role::Player || role == Role::Dummy; }
    [[nodiscard]] bool has(UnitFlag flag) const { return (flags & static_cast<unsigned>(flag)) != 0; }
    [[nodiscard]] bool isBoss() const { return has(UnitFlag::Boss); }
    void setFlag(UnitFlag flag, bool on) {
        const auto bit = static_cast<unsigned>(flag);
        flags = static_cast<std::uint8_t>(on ? flags | bit : flags & ~bit);
    }
    void countAttack() { attacks = static_cast<std::uint8_t>((attacks + 1) % 4); }
};
static_assert(sizeof(Unit) == 64);

/// Who struck, and from where.
struct Attacker {
    Vec2 position;
    UnitHandle unit;                  ///< None for a tower.
    PlayerId player = PlayerId::None; ///< Who gets the credit.
    bool monster = false;
};

/// A factor that holds for a while, and is 1 after that.
struct TimedFactor {
    float factor = 1;
    Tick until{};

    [[nodiscard]] float at(Tick now) const { return now < until ? factor : 1; }
    /// Of two that overlap, the one that is farther from 1 holds.
    void apply(TimedFactor other, Tick now) {
        if (std::abs(other.factor - 1) >= std::abs(at(now) - 1)) *this = other;
    }
};

/// What lingers after a hit.
struct StatusEffects {
    Vec2 knock; ///< Knock-back that is still to be moved.
    Tick slowUntil{};
    Tick burnUntil{};
    float burn = 0;
    Attacker burner;
    TimedFactor exposure; ///< On the damage that it takes: from a mark, or a ward.
    TimedFactor daze;     ///< On the same, for a boss that has been outwitted.
    bool listed = false;  ///< In World::affected.
};

/// What a monster that is not in the wave has been sent to do.
enum class Duty : std::uint8_t { None, Probe, Guard };

/// The cold part of a unit, which few ticks read.
struct UnitDetails {
    std::uint64_t seed = 0; ///< For the random numbers of its mind.
    Vec2 home;              ///< Where it was spawned, or a village guard's post.
    Tick born{};
    float maxHealth = 0;   ///< Change it with World::setMaxHealth.
    float healthCarry = 0; ///< See health.hpp.
    float strength = 1;    ///< Multiplies the damage that it deals.
    std::optional<Tick> lastHit;
    Attacker lastAttacker;
    StatusEffects effects;
    int load = 0; ///< The wood or stone that a villager carries.
    float shootEvery = 0;
    bool summoned = false; ///< By another monster, so a hunt does not bring it back.
    Duty duty = Duty::None;
};

} // namespace stockade
