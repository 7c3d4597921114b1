#pragma once

#include "shared/os/clock.hpp"
#include "shared/world/tick.hpp"

namespace stockade {

/// When ticks are due. Deadlines count from one starting instant, so neither rounding nor oversleeping adds up.
class TickClock {
public:
    /// After a stall so many ticks are run back to back, and the rest of the lost time is let go.
    static constexpr int maxCatchUp = 15;

    explicit TickClock(Instant start) : start_(start) {}

    [[nodiscard]] Instant due() const { return start_ + ticks_ * Duration(std::chrono::seconds(1)) / ticksPerSecond; }

    /// Counts a tick that ended at `now`. True if that was late: after the next one was due.
    [[nodiscard]] bool advance(Instant now) {
        if (++ticks_ == ticksPerSecond) *this = TickClock(due());
        const Instant earliest = now - maxCatchUp * Duration(std::chrono::seconds(1)) / ticksPerSecond;
        if (due() < earliest) *this = TickClock(earliest);
        return now > due();
    }

private:
    Instant start_;
    int ticks_ = 0;
};

} // namespace stockade
