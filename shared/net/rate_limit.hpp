#pragma once

#include "shared/net/instant.hpp"

#include <algorithm>

namespace stockade {

/// Allows `burst` things at once, and one more for each `interval` that passes.
class RateLimit {
public:
    constexpr RateLimit(int burst, Duration interval) : interval_(interval), credit_((burst - 1) * interval) {}

    [[nodiscard]] constexpr bool allows(Instant now) const { return paidOff_ <= now + credit_; }
    /// Counts one, if it is allowed.
    constexpr bool take(Instant now) {
        if (!allows(now)) return false;
        paidOff_ = std::max(paidOff_, now) + interval_;
        return true;
    }
    /// As good as new, so a table of limits can forget it.
    [[nodiscard]] constexpr bool rested(Instant now) const { return paidOff_ <= now; }

private:
    Duration interval_;
    Duration credit_;
    Instant paidOff_ = Instant::min();
};

} // namespace stockade
