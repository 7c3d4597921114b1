#include "server/content/mapgen/curves.hpp"

#include "server/content/mapgen/noise.hpp"
#include "shared/math/angle.hpp"

#include <utility>

namespace stockade::mapgen {
namespace {

Curve evenlySpaced(const std::vector<Vec2>& points) {
    Curve curve{points.front()};
    for (const Vec2 point : points) {
        while (!within(curve.back(), point, 1)) curve.push_back(curve.back() + normalised(point - curve.back()));
    }
    curve.push_back(points.back());
    return curve;
}

} // namespace

Curve curveAlong(std::vector<Vec2> guides) {
    for (int round = 0; round < 3; ++round) {
        std::vector<Vec2> finer{guides.front()};
        for (std::size_t n = 1; n < guides.size(); ++n) {
            for (const float share : {0.25F, 0.75F}) finer.push_back(lerp(guides[n - 1], guides[n], share));
        }
        finer.push_back(guides.back());
        guides = std::move(finer);
    }
    return evenlySpaced(guides);
}

Curve meandering(const Curve& curve, Random& random, float sway, float wavelength) {
    const Noise pace(random, wavelength);
    const Noise strength(random, wavelength);
    float phase = random.between(0, 360);
    Curve swung = curve;
    for (std::size_t n = 1; n + 1 < curve.size(); ++n) {
        const auto along = static_cast<float>(n);
        phase += 360 / wavelength * (1 + 0.6F * pace.along(along));
        const float freedom = ramp(static_cast<float>(std::min(n, curve.size() - 1 - n)), 0, wavelength / 3);
        const float aside = sway * freedom * (0.7F + 0.4F * strength.along(along)) * directionOf(phase).y;
        swung[n] += perpendicular(normalised(curve[n + 1] - curve[n - 1])) * aside;
    }
    return evenlySpaced(swung);
}

} // namespace stockade::mapgen
