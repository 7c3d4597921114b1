#include "client/link/prediction/player_prediction.hpp"

#include <utility>

namespace stockade {
namespace {

State stateShown(const OwnCharacter& own, const PlayerMotion& motion) {
    if (own.downUntil) return State::Down;
    if (motion.dashLeft > 0) return State::Dash;
    return motion.velocity == Vec2{} ? State::Idle : State::Walk;
}

} // namespace

PlayerId Avatar::predicted() const { return mirror_->match().welcome.seat; }

bool Avatar::ready() const {
    const MirroredMatch& match = mirror_->match();
    return match.drawable && !match.paused && match.welcome.seat != PlayerId::None && !prediction_.full();
}

Footing Avatar::footing() const {
    const MirroredMatch& match = mirror_->match();
    return {match.own.abilities, match.rules, match.map.newest(), match.own.downUntil.has_value()};
}

float Avatar::reconcile() {
    MirroredMatch& match = mirror_->match();
    const Snapshot& snapshot = match.snapshots.taken();
    if (!snapshot.own) return 0;
    const float correction = prediction_.reconcile(match.own.motion, snapshot.input.applied, footing());
    match.own.motion = prediction_.motion();
    return correction;
}

void Avatar::step(const PlayerInput& input) {
    MirroredMatch& match = mirror_->match();
    const PlayerActions actions = prediction_.step({input, stampOf(match.clock.renderTick())}, footing());
    match.own.motion = prediction_.motion();
    if (actions.shot) shots_.loose(match.rules[match.own.abilities.shoot], match.own.motion, match.own.id);
    if (!std::exchange(swingShown_, false)) showAttack(actions);
    PlayerActions& events = mirror_->events().own;
    events = {events.struck || actions.struck, events.shot || actions.shot, events.dashed || actions.dashed};
}

void Avatar::showAttack(PlayerActions actions) {
    if (!actions.struck && !actions.shot) return;
    ++attacks_;
    shooting_ = !actions.struck;
}

void Avatar::draw(const PlayerInput& input, float share, float seconds) {
    MirroredMatch& match = mirror_->match();
    if (predicted() == PlayerId::None) {
        position_ = mirror_->ownPosition();
        return;
    }
    prediction_.smooth(seconds);
    const auto [motion, actions] = prediction_.glimpse(ready() ? input : PlayerInput{}, share, footing());
    position_ = motion.position;
    if (actions.struck && !std::exchange(swingShown_, true)) showAttack(actions);

    // Only the server knows what the use key does, so the strokes of work are its to count.
    const UnitSighting confirmed = sightingOf(match.tracks.predictedCharacter());
    if (std::exchange(serverAttacks_, confirmed.attacks) != confirmed.attacks && confirmed.has(Mark::Working))
        ++attacks_;

    constexpr auto shooting = static_cast<unsigned>(Mark::Shooting);
    const auto marks = static_cast<std::uint8_t>((confirmed.marks & ~shooting) | (shooting_ ? shooting : 0));

    shots_.fly(match.paused ? 0 : seconds, *mirror_->scene(), mirror_->events().departed);
    shots_.draw(match.drawn.units);
    match.drawn.units.push_back({.serial = match.own.serial,
                                 .position = position_,
                                 .facing = motion.facing,
                                 .health = std::clamp(match.own.health / match.own.abilities.maxHealth, 0.0F, 1.0F),
                                 .player = match.own.id,
                                 .kind = match.rules.player.kind,
                                 .state = stateShown(match.own, motion),
                                 .attacks = static_cast<std::uint8_t>(attacks_ % 4),
                                 .marks = marks});
    mirror_->place(match.own.id, position_);
}

} // namespace stockade
