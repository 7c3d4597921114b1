#pragma once

#include "shared/os/clock.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"

#include <optional>

namespace stockade {

/// The ticks that a frame has lasted. A very long frame is a stall, and its ticks are not made up for.
[[nodiscard]] double ticksInFrame(Duration frame);

/// Turns input that is read once a frame, at any frame rate, into one input a tick, and says when to send a packet.
class InputSampler {
public:
    /// Call it once a frame, with what is held down and the ticks that have passed.
    void addFrame(const PlayerInput& held, double elapsed);
    /// Gives the input of the next tick that has ended, if there is one.
    [[nodiscard]] std::optional<PlayerInput> nextTick();
    /// Drops the tick in progress, while no input can be made.
    void discard();
    /// Call it once a frame. It is true 30 times a second, or as seldom as 20 if snapshots are that seldom.
    [[nodiscard]] bool packetDue(double elapsed);
    /// What packetDue() would give.
    [[nodiscard]] bool packetDueAfter(double elapsed) const;
    /// Slows the ticks while the server says that inputs are piling up, and the packets while it sends fewer itself.
    void adjustPace(const Snapshot& snapshot);

    /// The input of the tick in progress so far, and how much of that tick has passed.
    [[nodiscard]] const PlayerInput& partial() const { return partial_; }
    [[nodiscard]] float tickShare() const { return static_cast<float>(tickShare_); }

private:
    PlayerInput held_;
    PlayerInput partial_;
    double tickShare_ = 0;
    double pace_ = 1; ///< Ticks of input for each tick of real time.
    double ticksSincePacket_ = 0;
    double snapshotGap_ = ticksPerSnapshot; ///< The recent mean, in ticks.
    double ticksPerPacket_ = ticksPerSnapshot;
    std::uint32_t lastSequence_ = 0; ///< Of the last snapshot.
    Tick lastTick_{};
};

} // namespace stockade
