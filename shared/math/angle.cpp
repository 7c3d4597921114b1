#include "shared/math/angle.hpp"

#include <algorithm>

namespace stockade {

float wrapAngle(float degrees) {
    if (degrees >= 0 && degrees < 360) return degrees;
    const float wrapped = degrees - 360 * std::floor(degrees / 360);
    return wrapped >= 0 && wrapped < 360 ? wrapped : 0;
}

float turnBetween(float from, float to) { return wrapAngle(to - from + 180) - 180; }

float turnToward(float from, float to, float most) {
    return wrapAngle(from + std::clamp(turnBetween(from, to), -most, most));
}

Vec2 directionOf(float degrees) {
    const float wrapped = wrapAngle(degrees);
    const int quarter = static_cast<int>((wrapped + 45) / 90);
    const float r = (wrapped - 90 * static_cast<float>(quarter)) * radiansPerDegree;
    const float r2 = r * r;
    // Taylor series, exact to a float's precision within 45 degrees of an axis.
    const float sine = r * (1 + r2 * (-1.0F / 6 + r2 * (1.0F / 120 + r2 * (-1.0F / 5040 + r2 / 362880))));
    const float cosine = 1 + r2 * (-0.5F + r2 * (1.0F / 24 + r2 * (-1.0F / 720 + r2 / 40320)));
    switch (quarter % 4) {
    case 0: return {cosine, sine};
    case 1: return {-sine, cosine};
    case 2: return {-cosine, -sine};
    default: return {sine, -cosine};
    }
}

float angleOf(Vec2 direction) {
    const float across = std::abs(direction.x);
    const float down = std::abs(direction.y);
    if (across == 0 && down == 0) return 0;
    const float t = std::min(across, down) / std::max(across, down);
    const float t2 = t * t;
    // The arctangent on [0, 1]: Abramowitz and Stegun, 4.4.47.
    const float arc = t * (0.9998660F + t2 * (-0.3302995F + t2 * (0.1801410F + t2 * (-0.0851330F + t2 * 0.0208351F))));
    // A horde faces every way, so arithmetic is quicker here than branches that cannot be guessed.
    const auto mirrored = [](float degrees, bool mirror, float whole) {
        return std::abs(whole * static_cast<float>(mirror) - degrees);
    };
    const float inQuarter = mirrored(arc / radiansPerDegree, down > across, 90);
    const float degrees = mirrored(mirrored(inQuarter, direction.x < 0, 180), direction.y < 0, 360);
    return degrees < 360 ? degrees : 0;
}

} // namespace stockade
