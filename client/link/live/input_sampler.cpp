#include "client/link/live/input_sampler.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

/// A server that sends fewer snapshots is short of time, or the link is thin. Fewer packets help with either.
constexpr double maxTicksPerPacket = 3;
constexpr double snapshotsAveraged = 8;
constexpr double maxTicksPerFrame = 15;

/// Adds a frame's input to that of earlier frames in the same tick, so that no tap is lost, and no step that has been
/// drawn is taken back.
PlayerInput latched(const PlayerInput& earlier, PlayerInput input) {
    for (const auto button : {&PlayerInput::strike, &PlayerInput::shoot, &PlayerInput::dash, &PlayerInput::use}) {
        input.*button = input.*button || earlier.*button;
    }
    if (earlier.moveX != 0 || earlier.moveY != 0) {
        input.moveX = earlier.moveX;
        input.moveY = earlier.moveY;
    }
    return input;
}

} // namespace

double ticksInFrame(Duration frame) {
    return std::min(std::chrono::duration<double>(frame).count() * ticksPerSecond, maxTicksPerFrame);
}

void InputSampler::addFrame(const PlayerInput& held, double elapsed) {
    held_ = held;
    partial_ = latched(partial_, held);
    tickShare_ += elapsed * pace_;
}

std::optional<PlayerInput> InputSampler::nextTick() {
    if (tickShare_ < 1) return std::nullopt;
    --tickShare_;
    return std::exchange(partial_, held_);
}

void InputSampler::discard() {
    tickShare_ = 0;
    partial_ = {};
}

// Half a tick early counts as on time. Otherwise a frame that came slightly early would put it off by a whole tick.
bool InputSampler::packetDueAfter(double elapsed) const { return ticksSincePacket_ + elapsed >= ticksPerPacket_ - 0.5; }

bool InputSampler::packetDue(double elapsed) {
    const bool due = packetDueAfter(elapsed);
    ticksSincePacket_ += elapsed;
    if (due) ticksSincePacket_ = std::min(ticksSincePacket_ - ticksPerPacket_, 0.25);
    return due;
}

void InputSampler::adjustPace(const Snapshot& snapshot) {
    // The slowing is enough to halve the server's backlog in about a second.
    pace_ = snapshot.input.tooFast ? 1 - std::max(0.03, snapshot.input.buffered / 200.0) : 1;
    const int ticks = snapshot.tick - std::exchange(lastTick_, snapshot.tick);
    if (snapshot.sequence - std::exchange(lastSequence_, snapshot.sequence) != 1) return;
    snapshotGap_ += (std::min<double>(ticks, 2 * maxTicksPerPacket) - snapshotGap_) / snapshotsAveraged;
    ticksPerPacket_ = std::clamp<double>(snapshotGap_, ticksPerSnapshot, maxTicksPerPacket);
}

} // namespace stockade
