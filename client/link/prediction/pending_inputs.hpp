#pragma once

#include "shared/protocol/input_packet.hpp"

#include <cassert>
#include <span>

namespace stockade {

/// The inputs of one match that the server is not yet known to have run, oldest first.
class PendingInputs {
public:
    /// There must be room.
    void add(const StampedInput& input) {
        assert(!full());
        inputs_.push_back(input);
    }

    void acknowledge(InputAck ack) {
        // Only the low byte of the input's number travels.
        const auto newlyRun = std::min<std::size_t>(static_cast<std::uint8_t>(ack.applied - run_), inputs_.size());
        inputs_.erase(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(newlyRun));
        run_ += static_cast<std::uint32_t>(newlyRun);
    }

    void addTo(InputPacket& packet) const {
        packet.first = run_ + 1;
        packet.inputs = inputs_;
    }

    [[nodiscard]] std::span<const StampedInput> all() const { return inputs_; }
    [[nodiscard]] bool full() const { return inputs_.size() >= maxInputsInFlight; }
    /// How many inputs the server is known to have run.
    [[nodiscard]] std::uint32_t inputsRun() const { return run_; }

private:
    std::vector<StampedInput> inputs_;
    std::uint32_t run_ = 0;
};

} // namespace stockade
