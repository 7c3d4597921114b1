#include "client/link/prediction/player_prediction.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {
namespace {

State stateShown(const PlayerMotion& motion) {
    if (motion.dashLeft > 0) return State::Dash;
    return motion.velocity == Vec2{} ? State::Idle : State::Walk;
}

} // namespace

void PlayerPrediction::step(const ConfirmedMatch& match, const PlayerInput& input, const Interpolation& shown,
                            FeedEvents& events) {
    assert(!match.spectating());
    const PlayerActions actions = reconciliation_.simulate(motion_, input, match);
    double drawnAt = shown.clock().renderTick();
    if (actions.struck || actions.shot) {
        // In a crowd, far units are drawn further back than the rest, and the attack must be judged as it was seen.
        const Weapon& weapon = match.rules[actions.struck ? match.own.abilities.strike : match.own.abilities.shoot];
        drawnAt = shown.buffer().tickOfTarget(match.own.id, motion_.position, motion_.facing, weapon.reach);
    }
    // What is pressed while down is not sent. It would move the character if it got up before the input arrived.
    reconciliation_.remember(reconciliation_.down(match) ? StampedInput{} : StampedInput{input, stampOf(drawnAt)});
    if (actions.shot)
        shots_.fire(match.rules[match.own.abilities.shoot], match.own.abilities.extraTargets, motion_, match.own.id);
    if (!std::exchange(swingShownEarly_, false)) showAttack(actions);
    PlayerActions& own = events.own;
    own = {own.struck || actions.struck, own.shot || actions.shot, own.dashed || actions.dashed};
    reconciliation_.predictReturn(motion_, match);
}

float PlayerPrediction::reconcile(const ConfirmedMatch& match) {
    return match.snapshots.taken().own ? reconciliation_.reconcile(motion_, match) : 0;
}

void PlayerPrediction::advance(const ConfirmedMatch& match, const Scene& interpolated, const PlayerInput& input,
                               float tickShare, float seconds, FeedEvents& events) {
    assert(!match.spectating());
    reconciliation_.fadeSmoothingOffset(seconds);
    PlayerMotion next = motion_;
    const PlayerActions actions = reconciliation_.simulate(next, input, match);
    if (actions.struck && !std::exchange(swingShownEarly_, true)) showAttack(actions);

    // Only the server knows what the use key does, so strokes of work are shown when it counts them.
    const UnitSighting confirmed = sightingOf(match.ownUnit);
    const bool attacked = std::exchange(confirmedAttacks_, confirmed.attacks) != confirmed.attacks;
    if (attacked && confirmed.has(UnitFlag::Working)) ++attacksShown_;

    constexpr auto shooting = static_cast<unsigned>(UnitFlag::Shooting);
    character_ = {.serial = match.own.serial,
                  .position = lerp(motion_.position, next.position, tickShare) + reconciliation_.smoothingOffset(),
                  .facing = next.facing,
                  .health = std::clamp(health(match) / match.own.abilities.maxHealth, 0.0F, 1.0F),
                  .player = match.own.id,
                  .kind = match.rules.player.kind,
                  .state = reconciliation_.down(match) ? State::Down : stateShown(next),
                  .attacks = static_cast<std::uint8_t>(attacksShown_ % 4),
                  .flags =
                      static_cast<std::uint8_t>((confirmed.flags & ~shooting) | (lastAttackWasShot_ ? shooting : 0))};
    shots_.fly(match.paused ? 0 : seconds, interpolated, events.departed);
}

OwnCharacter PlayerPrediction::own(const ConfirmedMatch& match) const {
    OwnCharacter own = match.own;
    own.motion = motion_;
    own.health = health(match);
    if (!reconciliation_.down(match)) own.downUntil.reset();
    return own;
}

float PlayerPrediction::health(const ConfirmedMatch& match) const {
    const bool returned = match.own.downUntil && !reconciliation_.down(match);
    return returned ? match.own.abilities.maxHealth : match.own.health;
}

void PlayerPrediction::showAttack(PlayerActions actions) {
    if (!actions.struck && !actions.shot) return;
    ++attacksShown_;
    lastAttackWasShot_ = !actions.struck;
}

} // namespace stockade
