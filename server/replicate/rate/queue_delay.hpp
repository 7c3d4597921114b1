// How long a client's snapshots wait in a queue on their way to it.
//
// The client says when each snapshot arrived, by its own clock. Less the time of sending, that is the one-way delay
// plus an unknown offset between the clocks. The least such delay of recent seconds is that of an empty queue, and
// subtracting it cancels the offset, as in LEDBAT (RFC 6817). A round trip would not do, since it also counts the queue
// towards the server, which smaller snapshots cannot shorten. Times are in milliseconds.
#pragma once

#include "shared/os/clock.hpp"

#include <array>
#include <limits>

namespace stockade {

class QueueDelay {
public:
    /// `delay` may be off by any constant.
    void add(double delay, Instant sentAt);
    /// Takes the present delay for that of an empty queue.
    void rebase() { least_ = minBefore_ = recentLeast(); }

    /// The wait that each of the last few snapshots had at least, or of the last two if that is far beyond the noise.
    /// Call it only after add().
    [[nodiscard]] double queued() const;
    /// How much of queued() may be only the link's jitter, and the client's frame rate.
    [[nodiscard]] double noise() const;

private:
    static constexpr double unknown = std::numeric_limits<double>::infinity();

    [[nodiscard]] double recentLeast() const;

    std::array<double, 4> recent_{unknown, unknown, unknown, unknown}; ///< Newest first.
    double meanFall_ = 0; ///< From one delay to the next. Rises are left out, since a growing queue is no jitter.
    int falls_ = 0;       ///< How many the mean is of.

    // The least delays of this period and the one before. Older ones are forgotten, since clocks drift.
    Instant periodEnd_;
    double least_ = unknown;
    double minBefore_ = unknown;
};

} // namespace stockade
