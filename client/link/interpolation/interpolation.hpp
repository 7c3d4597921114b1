// Entity interpolation.
//
// Snapshots come up to 30 times a second, unevenly, and some never do, while frames must move smoothly. So everything
// but the player's own character is drawn a little in the past, at a moment for which there is a state on either side.
// The render clock chooses that moment, and never runs backwards. A unit with no later state is extrapolated for at
// most 100 ms, and then stands still.
#pragma once

#include "client/link/interpolation/delayed_map.hpp"
#include "client/link/interpolation/interpolation_buffer.hpp"
#include "client/link/interpolation/render_clock.hpp"

namespace stockade {

/// One match as it is drawn. Make a new one at each Welcome.
class Interpolation {
public:
    /// Call these after the confirmed state has applied a batch of messages, or a snapshot. The second gives how many
    /// of the snapshot's updates changed a unit.
    void noteMessages(const ConfirmedMatch& match) { map_.queueChanges(match); }
    std::size_t noteSnapshot(const ConfirmedMatch& match, bool restarted);

    /// Makes the frame for a local time in ticks, without the character and shots of a `predicted` player. It does
    /// nothing before the first snapshot.
    void advance(const ConfirmedMatch& match, double localTick, PlayerId predicted, FeedEvents& events);
    /// Lets the render time jump, for a seek in a replay.
    void resetClock() { clock_ = {}; }

    /// Whether there is a frame.
    [[nodiscard]] bool started() const { return started_; }
    /// The last frame, with the roster and the player's character as the server confirmed them.
    [[nodiscard]] Scene scene(const ConfirmedMatch& match) const;

    [[nodiscard]] const InterpolatedUnits& frame() const { return frame_; }
    [[nodiscard]] const InterpolationBuffer& buffer() const { return buffer_; }
    [[nodiscard]] const RenderClock& clock() const { return clock_; }

private:
    RenderClock clock_;
    InterpolationBuffer buffer_;
    DelayedMap map_;
    InterpolatedUnits frame_;
    bool snapshotArrived_ = false; ///< Since the last frame.
    bool started_ = false;
};

} // namespace stockade
