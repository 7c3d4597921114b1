#include "shared/pilot/aiming.hpp"

#include <algorithm>

namespace stockade {

std::optional<Foe> chooseTarget(const Perception& perception, const Weapon& strike, const Weapon& shoot) {
    std::optional<Foe> nearest;
    for (const Foe& foe : perception.foes()) {
        if (!foe.shootable || foe.distance > std::max(strike.reach, shoot.reach)) continue;
        if (foe.player || foe.boss || foe.distance <= strike.reach) return foe;
        if (!nearest) nearest = foe;
    }
    return nearest;
}

Vec2 interception(Vec2 from, float shotSpeed, Vec2 target, Vec2 velocity) {
    if (lengthSquared(velocity) >= shotSpeed * shotSpeed) return target;
    // The positive root of |offset + velocity t| = shotSpeed t.
    const Vec2 offset = target - from;
    const float gain = shotSpeed * shotSpeed - lengthSquared(velocity);
    const float drift = dot(offset, velocity);
    return target + velocity * ((drift + std::sqrt(drift * drift + gain * lengthSquared(offset))) / gain);
}

} // namespace stockade
