#pragma once

#include "shared/world/ids.hpp"
#include "shared/world/players/player_movement.hpp"
#include "shared/world/tick.hpp"
#include "shared/world/view/state.hpp"

#include <vector>

// What a player can know of the things in the world. Effects are derived from changes in these: a swing from
// `attacks`, a hit from `health`, a death from a Departure.
namespace stockade {

/// How much of the world a player sees, whatever their resolution.
inline constexpr Vec2 viewSize{1280, 720};

/// Pixels a second: the most that the rules can give a creature, and where a player's upgrades stop.
inline constexpr float fastestUnit = 8000;
/// Pixels a tick, pushes included. A unit that seems to go farther was put somewhere else.
inline constexpr float longestStride = fastestUnit * tickSeconds + 32;

/// Bits of UnitSighting::flags. `Shooting` says that the latest use of a weapon was a shot and not a blow.
/// `Boss` is on the monster that the rules name as one, whatever its size. `OnGuard` is on a monster that guards an
/// errand and has not raised the alarm, whose cone players are shown. `Carrying` is a villager's load, the villager
/// whom a wisp has taken, or a player's relic. `Marked` is on a monster that a hunter has marked, and on one of the
/// village's side whom a warden shields.
enum class UnitFlag : std::uint8_t {
    Carrying = 1,
    Burning = 2,
    Slowed = 4,
    Working = 8,
    Shooting = 16,
    Boss = 32,
    OnGuard = 64,
    Marked = 128,
};

/// A creature, a player or a projectile. A projectile in State::WindUp shows where a blow will land, with its
/// kind's radius, and its health runs from 1 to 0 until it does.
struct UnitSighting {
    Serial serial{};         ///< A client makes up its own, which it never reuses either.
    std::uint32_t index = 0; ///< For the server's tables: small, fixed for the unit's life, and reused after it.
    Vec2 position;
    float facing = 0;
    float health = 1;                 ///< A share of the whole, at most 1.
    PlayerId player = PlayerId::None; ///< Whose character or projectile it is.
    KindId kind{};
    State state = State::Idle;
    std::uint8_t attacks = 0; ///< Goes up by one, modulo 4, with each blow, shot or chop.
    std::uint8_t flags = 0;

    [[nodiscard]] bool has(UnitFlag flag) const { return (flags & static_cast<std::uint8_t>(flag)) != 0; }
};

/// A building or a tree. Every player knows of all of them.
struct StructureSighting {
    Serial serial{};
    KindId kind{};
    Tile corner;      ///< The north-west tile of its footprint.
    float health = 1; ///< A share of the whole, at most 1; 0 when it has gone.

    friend bool operator==(const StructureSighting&, const StructureSighting&) = default;
};

/// A unit that has left the world.
struct Departure {
    Serial serial{};
    std::uint32_t index = 0;
    bool violent = false; ///< Killed, or a projectile that hit; not gone indoors or out of range.
};

/// What a player knows of their own character alone.
struct OwnCharacter {
    PlayerId id = PlayerId::None;
    Serial serial{};
    PlayerMotion motion;
    Abilities abilities;
    float health = 0;
    std::optional<Tick> downUntil; ///< While down: when they return, if nobody revives them.
    float revival = 0;             ///< How near they are to being revived, or to struggling free, 0 to 1.
    std::vector<UpgradeId> offers; ///< To pick one of; empty when no pick is due.
    std::vector<UpgradeId> upgrades;
};

} // namespace stockade
