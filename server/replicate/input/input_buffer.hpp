// The input buffer: a jitter buffer for one player's input.
//
// Inputs arrive in bursts, and the match wants one a tick. No input is ever made up, so a late one costs the player no
// correction: the character waits, and the buffer is a tick deeper from then on. Depth that a whole second has not
// needed is given back by running two inputs in one tick. Each input runs at most once, in order, and is paid for by a
// tick that has passed, so sending faster gains nothing.
#pragma once

#include "shared/protocol/input_packet.hpp"

#include <array>
#include <deque>
#include <span>

namespace stockade {

class InputBuffer {
public:
    /// How many ticks without input may be made up for later.
    static constexpr int maxSavedTicks = 30;
    /// With more inputs than this waiting, the oldest are dropped.
    static constexpr std::size_t maxWaiting = 40;

    /// Queues the packet's new inputs. Gives false if it leaves a gap in their numbers, which no honest client does.
    [[nodiscard]] bool add(const InputPacket& packet);

    /// Call it once a tick. Gives the inputs to run now (none, one or two), which are valid until the next call.
    [[nodiscard]] std::span<const StampedInput> takeDue();

    [[nodiscard]] InputAck ack() const;

private:
    /// Decides whether this tick runs a second input, and if so counts it against the surplus.
    [[nodiscard]] bool catchUp();

    std::deque<StampedInput> waiting_;
    std::array<StampedInput, 2> running_;
    std::uint32_t lastRun_ = 0; ///< The number of the input before the first in waiting_.
    int savedTicks_ = 0;        ///< Ticks that have passed and not yet paid for an input.

    // The depth is watched for a second at a time. The least that it reached is surplus in the next second.
    int ticksWatched_ = 0;
    std::size_t minDepth_ = maxWaiting;
    std::size_t surplus_ = 0;
    std::array<std::size_t, 2> recentDepths_{}; ///< After each of the last two ticks.
};

} // namespace stockade
