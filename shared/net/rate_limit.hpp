#pragma once

#include "shared/os/clock.hpp"

#include <algorithm>

namespace stockade {

/// A token bucket that holds `burst` tokens and gains one every `interval`. It stores only the time at which it will be
/// full again, as the generic cell rate algorithm does.
class RateLimit {
public:
    constexpr RateLimit(int burst, Duration interval) : interval_(interval), tolerance_((burst - 1) * interval) {}

    [[nodiscard]] constexpr bool allows(Instant now) const { return fullAt_ <= now + tolerance_; }
    /// Takes so many tokens. False, taking none, if there are fewer.
    constexpr bool take(Instant now, int tokens = 1) {
        if (!allows(now - (tokens - 1) * interval_)) return false;
        fullAt_ = std::max(fullAt_, now) + tokens * interval_;
        return true;
    }
    /// The bucket is full, like a new one, so a table of limits can forget it.
    [[nodiscard]] constexpr bool rested(Instant now) const { return fullAt_ <= now; }

private:
    Duration interval_;
    Duration tolerance_;
    Instant fullAt_ = Instant::min();
};

} // namespace stockade
