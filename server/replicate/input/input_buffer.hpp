#pragma once

#include "shared/protocol/input_packet.hpp"

namespace stockade {

/// One player's inputs, between the network and the match.
///
/// No input is ever made up, so a late one costs the player no correction: the character waits, and the buffer is a
/// tick deeper from then on. Depth that a whole second has not needed is given back by running two inputs in a tick.
/// Every input that runs is paid for by a tick that has passed, so sending faster gains nothing.
class InputBuffer {
public:
    static constexpr int mostSavedTicks = 30;
    static constexpr std::size_t mostWaiting = 40; ///< Past this the oldest are dropped.

    /// Gives false if the packet leaves a gap in the numbers, which no honest one does.
    [[nodiscard]] bool take(const InputPacket& packet);

    /// Call it once a tick: the inputs to run now, good until the next call.
    [[nodiscard]] std::span<const StampedInput> due();

    [[nodiscard]] InputReceipt receipt() const;

private:
    [[nodiscard]] bool hurries();

    std::deque<StampedInput> waiting_;
    std::array<StampedInput, 2> running_;
    std::uint32_t lastRun_ = 0; ///< A number. waiting_ goes on from it.
    int savedTicks_ = 0;
    int age_ = 0;                         ///< Ticks into the second being watched.
    std::size_t lowWater_ = mostWaiting;  ///< The least left waiting in that second.
    std::size_t surplus_ = 0;             ///< Still to be given back.
    std::array<std::size_t, 2> depths_{}; ///< After each of the last two ticks.
};

} // namespace stockade
