#pragma once

#include "shared/world/tick.hpp"

#include <vector>

namespace stockade {

inline constexpr double msPerTick = 1000.0 / ticksPerSecond;
/// How far past what it has heard a client carries anything on.
inline constexpr double mostExtrapolationTicks = 6;

/// Says which moment of the match to draw. All times are in ticks.
///
/// At each frame it notes how far the local clock is ahead of the newest snapshot. Drawing that far back would just
/// have had a snapshot to interpolate to, so it draws as far back as nearly all recent frames needed, which covers
/// jitter and loss alike. It gets there by running a little slow or fast, and never runs backwards.
class ServerClock {
public:
    /// Call it once a frame, from the first snapshot on, with the tick of the newest and whether any is new.
    void advance(double local, Tick newest, bool heard, bool paused);

    [[nodiscard]] double renderTick() const { return render_; }
    [[nodiscard]] Tick wholeTick() const {
        return Tick{static_cast<std::uint32_t>(static_cast<std::int64_t>(render_))};
    }
    /// The tick that a snapshot would have if it arrived now, after the usual time on the way.
    [[nodiscard]] double arrivingTick() const { return local_ - transit_; }
    /// What interpolation adds to the time on the way.
    [[nodiscard]] double delay() const { return offset_ - transit_; }

private:
    void synchronise(double lead);
    void noteTransit(double lead);
    void noteNeed(double lead);

    // Offsets are local time less match time.
    double transit_ = 0; ///< The mean at which snapshots arrive.
    double wanted_ = 0;
    double offset_ = 0; ///< In use.

    int transits_ = 0;          ///< Measured since the clock was set; 0 while it is not.
    int strays_ = 0;            ///< Arrivals in a row that were far from the mean.
    std::vector<double> needs_; ///< A ring of the most needed in each tick's worth of frames.
    std::size_t needsNoted_ = 0;
    double needNotedAt_ = 0;
    double local_ = 0;
    double render_ = 0;
};

} // namespace stockade
