#include "client/link/prediction/reconciliation.hpp"

namespace stockade {
namespace {

constexpr float smoothingSeconds = 0.08F;
/// A larger correction is a return to the village, which nobody should see as a slide.
constexpr float mostSmoothed = 96;

PlayerActions runInput(PlayerMotion& motion, const PlayerInput& input, const Footing& footing) {
    if (footing.down) return {};
    return stepPlayer(motion, input, footing.abilities, footing.rules, footing.grid);
}

} // namespace

float Prediction::reconcile(const PlayerMotion& confirmed, std::uint8_t applied, const Footing& footing) {
    const auto run = std::min<std::size_t>(static_cast<std::uint8_t>(applied - confirmed_), pending_.size());
    pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(run));
    confirmed_ += static_cast<std::uint32_t>(run);

    const Vec2 believed = started_ ? motion_.position : confirmed.position;
    started_ = true;
    motion_ = confirmed;
    for (const StampedInput& stamped : pending_) runInput(motion_, stamped.input, footing);
    error_ += believed - motion_.position;
    if (length(error_) > mostSmoothed) error_ = {};
    return distance(believed, motion_.position);
}

PlayerActions Prediction::step(const StampedInput& input, const Footing& footing) {
    // What is pressed while down would move the character if it got up before the input arrived.
    pending_.push_back(footing.down ? StampedInput{} : input);
    return runInput(motion_, input.input, footing);
}

Prediction::Glimpse Prediction::glimpse(const PlayerInput& input, float share, const Footing& footing) const {
    Glimpse next{.motion = motion_};
    next.actions = runInput(next.motion, input, footing);
    next.motion.position = lerp(motion_.position, next.motion.position, share) + error_;
    return next;
}

void Prediction::smooth(float seconds) {
    error_ = length(error_) < 0.01F ? Vec2{} : error_ * std::exp(-seconds / smoothingSeconds);
}

void Prediction::report(InputPacket& packet) const {
    packet.first = confirmed_ + 1;
    packet.inputs = pending_;
}

} // namespace stockade
