// Player movement, shared by the server and by client-side prediction.
//
// A client moves its own character at once, and later replays its inputs over the server's state. That shows no
// correction only if both ends compute the same bits from the same input. So there is this one pure function, and its
// input is in whole numbers. A change to its results is a change to the protocol, whose version must then rise.
#pragma once

#include "shared/world/map/grid.hpp"
#include "shared/world/rules.hpp"
#include "shared/world/tick.hpp"

namespace stockade {

/// What a player's keys and sticks say in one tick.
struct PlayerInput {
    static constexpr int aimSteps = 1024;

    std::int8_t moveX = 0; ///< -127 is west at full speed. With classic steering, a turn to the left.
    std::int8_t moveY = 0; ///< -127 is north. With classic steering, forward.
    std::uint16_t aim = 0; ///< Clockwise from east, below aimSteps. Read only when `aiming`.
    bool aiming = false;
    bool classic = false;
    bool strike = false;
    bool shoot = false;
    bool dash = false;
    bool use = false; ///< Revive, repair or chop what is within reach, for as long as it is held.

    friend bool operator==(const PlayerInput&, const PlayerInput&) = default;
    /// A direction of length 1 is full speed.
    void setMove(Vec2 direction);
    void setAim(float degrees);
    [[nodiscard]] float aimDegrees() const;
};

/// What a character can do, upgrades included. It changes seldom.
struct Abilities {
    float speed = 0;
    float maxHealth = 1;
    WeaponId strike{};
    WeaponId shoot{};
    std::uint16_t strikeTicks = 1; ///< Cooldown from one blow to the next. So are the next two.
    std::uint16_t shootTicks = 1;
    std::uint16_t dashTicks = 1;
    bool pinned = false;           ///< Held down by a stalker: the character neither moves nor attacks.
    std::uint8_t extraTargets = 0; ///< That each blow hits and each shot pierces, beyond those of the weapon.
    std::optional<RoleId> role;
    Tick abilityReadyAt{}; ///< When the role's ability can next be used.

    friend bool operator==(const Abilities&, const Abilities&) = default;
};

[[nodiscard]] Abilities startingAbilities(const Rules& rules);

/// All that carries over from one tick of movement to the next.
struct PlayerMotion {
    Vec2 position;
    Vec2 velocity; ///< Before walls stop it. It stays the same throughout a dash.
    float facing = 90;
    std::uint16_t dashLeft = 0; ///< Ticks left of the dash. The waits are cooldowns, in ticks too.
    std::uint16_t dashWait = 0;
    std::uint16_t strikeWait = 0;
    std::uint16_t shootWait = 0;

    friend bool operator==(const PlayerMotion&, const PlayerMotion&) = default;
};

/// What a tick set off. The server carries it out, and the client shows it at once.
struct PlayerActions {
    bool struck = false;
    bool shot = false;
    bool dashed = false;
};

/// Not called for a player who is down or away.
PlayerActions stepPlayer(PlayerMotion& motion, const PlayerInput& input, const Abilities& abilities, const Rules& rules,
                         const Grid& grid);

} // namespace stockade
