#include "server/replicate/input/input_buffer.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {
namespace {

/// More waiting inputs than this are left by an outage, not by jitter, and are caught up on at every tick.
constexpr std::size_t backlog = 10;
/// A smaller surplus shrinks by one input in this many ticks, which other players hardly notice.
constexpr int drainPeriod = 4;

} // namespace

bool InputBuffer::add(const InputPacket& packet) {
    const std::uint32_t next = lastRun_ + static_cast<std::uint32_t>(waiting_.size()) + 1;
    if (packet.first > next) return false;
    for (std::size_t row = next - packet.first; row < packet.inputs.size(); ++row) {
        waiting_.push_back(packet.inputs[row]);
    }
    for (; waiting_.size() > maxWaiting; ++lastRun_) waiting_.pop_front();
    return true;
}

std::span<const StampedInput> InputBuffer::takeDue() {
    savedTicks_ = std::min(savedTicks_ + 1, maxSavedTicks);
    const std::size_t count = std::min<std::size_t>(catchUp() ? 2 : 1, waiting_.size());
    for (std::size_t row = 0; row < count; ++row) {
        running_[row] = waiting_.front();
        waiting_.pop_front();
        ++lastRun_;
        --savedTicks_;
    }
    assert(savedTicks_ >= 0);
    recentDepths_ = {recentDepths_[1], waiting_.size()};
    minDepth_ = std::min(minDepth_, waiting_.size());
    surplus_ = std::min(surplus_, waiting_.size());
    if (++ticksWatched_ == ticksPerSecond) {
        ticksWatched_ = 0;
        surplus_ = std::exchange(minDepth_, maxWaiting);
    }
    return std::span(running_).first(count);
}

bool InputBuffer::catchUp() {
    if (savedTicks_ < 2 || waiting_.size() < 2) return false;
    if (waiting_.size() <= backlog && (surplus_ == 0 || ticksWatched_ % drainPeriod != 0)) return false;
    if (surplus_ > 0) --surplus_;
    if (minDepth_ > 0) --minDepth_;
    return true;
}

// With one leaving each tick, the depth is the wait in ticks. Half a tick more passes between arrival and a tick.
InputAck InputBuffer::ack() const {
    return {.applied = static_cast<std::uint8_t>(lastRun_),
            .buffered = static_cast<std::uint8_t>(std::min<std::size_t>(recentDepths_[0] + recentDepths_[1] + 1, 63)),
            .tooFast = surplus_ > 0 && savedTicks_ == 0};
}

} // namespace stockade
