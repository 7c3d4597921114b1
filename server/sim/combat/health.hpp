#pragma once

// Changes to health.
//
// Health is a float, so that a unit fits a cache line. A float has 24 bits: at 100,000,000 it moves in steps of 8, and
// a blow of 2 would do nothing. So what rounding leaves out is kept beside it, and is added to the next change
// (compensated summation). Rounding of under a thousandth of the change is let go, which keeps ordinary health a
// plain float sum.

#include <cmath>

namespace stockade {

/// The health after a change, from 0 to `most`. `carry` is what rounding has left out so far.
[[nodiscard]] inline float changedHealth(float health, float& carry, float change, float most) {
    const double exact = double{health} + carry + change;
    const auto rounded = static_cast<float>(exact);
    const double lost = exact - rounded;
    carry = 0;
    if (exact <= 0) return 0;
    if (exact >= most) return most;
    if (std::abs(lost) * 1000 > std::abs(change)) carry = static_cast<float>(lost);
    return rounded;
}

} // namespace stockade
