#pragma once

#include "shared/os/clock.hpp"

#include <atomic>

namespace stockade {

/// Shows other threads whether the server's loop is still running.
class Heartbeat {
public:
    static constexpr std::chrono::seconds stuckAfter{5};

    /// Call it on every turn of the loop, and at least once a second while paused or empty.
    void beat(Instant now) { last_ = now; }
    [[nodiscard]] bool alive(Instant now) const { return now < last_.load() + stuckAfter; }

private:
    std::atomic<Instant> last_ = Instant::min();
};

} // namespace stockade
