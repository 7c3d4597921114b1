#include "server/replicate/input/input_buffer.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

/// A backlog like this is what an outage leaves, not what jitter calls for.
constexpr std::size_t backlog = 10;
/// Surplus goes one input in so many ticks, which other players hardly see.
constexpr int drainPeriod = 4;

} // namespace

bool InputBuffer::take(const InputPacket& packet) {
    const std::uint32_t next = lastRun_ + static_cast<std::uint32_t>(waiting_.size()) + 1;
    if (packet.first > next) return false;
    for (std::size_t row = next - packet.first; row < packet.inputs.size(); ++row) {
        waiting_.push_back(packet.inputs[row]);
    }
    for (; waiting_.size() > mostWaiting; ++lastRun_) waiting_.pop_front();
    return true;
}

std::span<const StampedInput> InputBuffer::due() {
    savedTicks_ = std::min(savedTicks_ + 1, mostSavedTicks);
    const std::size_t count = std::min<std::size_t>(hurries() ? 2 : 1, waiting_.size());
    for (std::size_t row = 0; row < count; ++row) {
        running_[row] = waiting_.front();
        waiting_.pop_front();
        ++lastRun_;
        --savedTicks_;
    }
    depths_ = {depths_[1], waiting_.size()};
    lowWater_ = std::min(lowWater_, waiting_.size());
    surplus_ = std::min(surplus_, waiting_.size());
    if (++age_ == ticksPerSecond) {
        age_ = 0;
        surplus_ = std::exchange(lowWater_, mostWaiting);
    }
    return std::span(running_).first(count);
}

bool InputBuffer::hurries() {
    if (savedTicks_ < 2 || waiting_.size() < 2) return false;
    if (waiting_.size() <= backlog && (surplus_ == 0 || age_ % drainPeriod != 0)) return false;
    if (surplus_ > 0) --surplus_;
    if (lowWater_ > 0) --lowWater_;
    return true;
}

// With one leaving each tick, the depth is the wait in ticks. Half a tick more passes between arrival and a tick.
InputReceipt InputBuffer::receipt() const {
    return {.applied = static_cast<std::uint8_t>(lastRun_),
            .buffered = static_cast<std::uint8_t>(std::min<std::size_t>(depths_[0] + depths_[1] + 1, 63)),
            .tooFast = surplus_ > 0 && savedTicks_ == 0};
}

} // namespace stockade
