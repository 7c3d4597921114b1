#include "client/link/live/input_sampler.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr double ticksPerPacket = 2;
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

bool InputSampler::packetDue(double elapsed) {
    ticksSincePacket_ += elapsed;
    // Half a tick early counts as on time. Otherwise a frame that came slightly early would put it off by a whole tick.
    if (ticksSincePacket_ < ticksPerPacket - 0.5) return false;
    ticksSincePacket_ = std::min(ticksSincePacket_ - ticksPerPacket, 0.25);
    return true;
}

// The slowing is enough to halve the server's backlog in about a second.
void InputSampler::adjustPace(InputAck ack) { pace_ = ack.tooFast ? 1 - std::max(0.03, ack.buffered / 200.0) : 1; }

} // namespace stockade
