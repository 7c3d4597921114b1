#include "client/link/prediction/reconciliation.hpp"

#include <cmath>

namespace stockade {
namespace {

constexpr float smoothingSeconds = 0.08F;
/// A correction of more pixels than this is a teleport, such as a respawn, and is not smoothed.
constexpr float maxSmoothed = 96;
/// The server may run waiting inputs this many ticks early, when it gives back depth of its input buffer.
constexpr int returnMarginTicks = 3;

} // namespace

void Reconciliation::predictReturn(PlayerMotion& predicted, const ConfirmedMatch& match) {
    if (!down(match) || !aboutToReturn(match.own, match.tick) || match.standing.phase == Phase::Over) return;
    if (match.tick + static_cast<int>(pending_.all().size()) < *match.own.downUntil + returnMarginTicks) return;
    predictedReturn_ = match.own.downUntil;
    predicted = match.own.motion;
    smoothingOffset_ = {};
}

PlayerActions Reconciliation::simulate(PlayerMotion& motion, const PlayerInput& input,
                                       const ConfirmedMatch& match) const {
    if (down(match)) return {};
    return stepPlayer(motion, input, match.own.abilities, match.rules, match.map.grid());
}

float Reconciliation::reconcile(PlayerMotion& predicted, const ConfirmedMatch& match) {
    pending_.acknowledge(match.snapshots.taken().input);
    const Vec2 before = started_ ? predicted.position : match.own.motion.position;
    started_ = true;
    const bool returning = aboutToReturn(match.own, match.tick);
    if (!returning || predictedReturn_ != match.own.downUntil) predictedReturn_.reset();
    predicted = match.own.motion;
    // Inputs that were made while down are blank, so running them after a return changes nothing.
    for (const StampedInput& stamped : pending_.all()) simulate(predicted, stamped.input, match);
    if (down(match)) predicted.position = before;

    smoothingOffset_ += before - predicted.position;
    if (length(smoothingOffset_) > maxSmoothed) smoothingOffset_ = {};
    return distance(before, predicted.position);
}

void Reconciliation::fadeSmoothingOffset(float seconds) {
    if (length(smoothingOffset_) < 0.01F) smoothingOffset_ = {};
    smoothingOffset_ = smoothingOffset_ * std::exp(-seconds / smoothingSeconds);
}

} // namespace stockade
