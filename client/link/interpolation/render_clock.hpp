// The render clock: which moment of the match to draw, and so the interpolation delay.
//
// Too little delay leaves frames with no snapshot to interpolate to, and too much makes the game feel late. Each frame
// notes its lead: how far the local clock is ahead of the newest snapshot. Drawing that far back would just have been
// enough, so the clock draws as far back as nearly all recent frames needed, which covers jitter and loss alike. It
// gets there by running a little slow or fast, and never runs backwards. All times are in ticks.
#pragma once

#include "shared/world/tick.hpp"

#include <vector>

namespace stockade {

inline constexpr double msPerTick = 1000.0 / ticksPerSecond;
/// How far past its newest state a unit is extrapolated.
inline constexpr double maxExtrapolationTicks = 6;

class RenderClock {
public:
    /// Call it once a frame, from the first snapshot on. `newest` is the tick of the newest snapshot, and `arrived`
    /// says that a snapshot has come since the last frame.
    void advance(double local, Tick newest, bool arrived, bool paused);

    [[nodiscard]] double renderTick() const { return render_; }
    [[nodiscard]] Tick wholeTick() const {
        return Tick{static_cast<std::uint32_t>(static_cast<std::int64_t>(render_))};
    }
    /// The tick that a snapshot would have if it arrived now, with the usual latency.
    [[nodiscard]] double arrivingTick() const { return local_ - arrivalOffset_; }
    /// The delay that interpolation adds to the latency.
    [[nodiscard]] double delay() const { return offset_ - arrivalOffset_; }

private:
    void synchronise(double lead);
    void noteArrival(double lead);
    void noteFrame(double lead);

    // An offset is local time less match time.
    double arrivalOffset_ = 0; ///< The mean offset at which snapshots arrive.
    double wantedOffset_ = 0;  ///< The offset that recent frames call for.
    double offset_ = 0;        ///< The offset in use, which moves gradually towards the wanted one.

    int arrivals_ = 0;          ///< How many arrivals the mean is of. 0 until the clock is synchronised.
    int outliers_ = 0;          ///< Arrivals in a row that were far from the mean.
    std::vector<double> leads_; ///< A ring of the greatest lead in each recent tick of local time.
    std::size_t leadsNoted_ = 0;
    double leadNotedAt_ = 0; ///< The whole local tick of the newest entry in the ring.
    double local_ = 0;
    double render_ = 0;
};

} // namespace stockade
