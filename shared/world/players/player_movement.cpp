#include "shared/world/players/player_movement.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/map/collision.hpp"
#include "shared/world/tick.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float fullTilt = 127;

std::uint16_t waitOf(float seconds) { return static_cast<std::uint16_t>(std::clamp(ticksIn(seconds), 1, 0xFFFF)); }

/// Counts a wait down, and starts it again if the action is both wanted and due.
bool trigger(std::uint16_t& wait, bool wanted, std::uint16_t period) {
    if (wait > 0) --wait;
    if (!wanted || wait > 0) return false;
    wait = period;
    return true;
}

/// Turns the player, and gives the way they want to go, of length 1 at most.
Vec2 steer(PlayerMotion& motion, const PlayerInput& input, float turnRate) {
    const Vec2 stick{std::max(static_cast<float>(input.moveX) / fullTilt, -1.0F),
                     std::max(static_cast<float>(input.moveY) / fullTilt, -1.0F)};
    if (input.classic) {
        motion.facing = wrapAngle(motion.facing + stick.x * turnRate * tickSeconds);
        return directionOf(motion.facing) * -stick.y;
    }
    if (input.aiming) {
        motion.facing = input.aimDegrees();
    } else if (stick != Vec2{} && !input.shoot) {
        motion.facing = angleOf(stick);
    }
    return limited(stick, 1);
}

} // namespace

void PlayerInput::setMove(Vec2 direction) {
    const Vec2 tilt = limited(direction, 1) * fullTilt;
    moveX = static_cast<std::int8_t>(std::lround(tilt.x));
    moveY = static_cast<std::int8_t>(std::lround(tilt.y));
}

void PlayerInput::setAim(float degrees) {
    aiming = true;
    aim = static_cast<std::uint16_t>(std::lround(wrapAngle(degrees) * aimSteps / 360) % aimSteps);
}

float PlayerInput::aimDegrees() const { return static_cast<float>(aim % aimSteps) * 360 / aimSteps; }

Abilities startingAbilities(const Rules& rules) {
    const PlayerRules& player = rules.player;
    return {.speed = rules[player.kind].speed,
            .maxHealth = rules[player.kind].health,
            .strike = player.strike,
            .shoot = player.shoot,
            .strikeTicks = waitOf(rules[player.strike].cooldown),
            .shootTicks = waitOf(rules[player.shoot].cooldown),
            .dashTicks = waitOf(player.dashCooldown)};
}

PlayerActions stepPlayer(PlayerMotion& motion, const PlayerInput& input, const Abilities& abilities, const Rules& rules,
                         const Grid& grid) {
    if (abilities.pinned) {
        motion.velocity = {};
        motion.dashLeft = 0;
        return {};
    }
    const Vec2 wish = steer(motion, input, rules.player.turnRate);
    const PlayerActions actions{.struck = trigger(motion.strikeWait, input.strike, abilities.strikeTicks),
                                .shot = trigger(motion.shootWait, input.shoot, abilities.shootTicks),
                                .dashed = trigger(motion.dashWait, input.dash, abilities.dashTicks)};
    if (actions.dashed) {
        motion.dashLeft = waitOf(rules.player.dashSeconds);
        motion.velocity = (wish == Vec2{} ? directionOf(motion.facing) : normalised(wish)) * rules.player.dashSpeed;
    }
    if (motion.dashLeft > 0) {
        --motion.dashLeft;
    } else {
        motion.velocity = wish * abilities.speed;
    }
    const Body body{rules[rules.player.kind].radius, Mover::Friend};
    motion.position = slide(grid, motion.position, motion.velocity * tickSeconds, body);
    return actions;
}

} // namespace stockade
