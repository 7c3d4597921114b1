#include "client/render/lighting.hpp"

namespace stockade {
namespace {

constexpr float duskSeconds = 14;
constexpr Paint sunset{1, 0.74F, 0.62F};
constexpr Paint moonlight{0.27F, 0.31F, 0.60F};
constexpr float sunsetDarkness = 0.4F;

Paint skyAt(float darkness) {
    if (darkness < sunsetDarkness) return mix(Paint{}, sunset, darkness / sunsetDarkness);
    return mix(sunset, moonlight, (darkness - sunsetDarkness) / (1 - sunsetDarkness));
}

} // namespace

float darknessOf(const Standing& standing, Tick now) {
    if (standing.mode != Mode::Survival) return 0;
    if (standing.phase == Phase::Over) return standing.outcome == Outcome::Lost ? 1 : 0;
    if (standing.phase == Phase::Night) return 1;
    if (!standing.phaseEnds) return 0;
    return 0.7F * std::clamp(1 - secondsIn(*standing.phaseEnds - now) / duskSeconds, 0.0F, 1.0F);
}

void Lighting::begin(Box view, float darkness) {
    covered_ = view.grown(3 * tileSize);
    darkness_ = darkness;
    tiles_.cover(covered_, skyAt(darkness));
}

void Lighting::shine(Vec2 from, float radius, Paint colour, float strength) {
    if (darkness_ <= 0 || !covered_.grown(radius).contains(from)) return;
    const Box reach = Box::around(from, radius);
    forEachTileIn({covered_.nearestTo(reach.min), covered_.nearestTo(reach.max)}, [&](Tile tile) {
        const float left = 1 - lengthSquared(centreOf(tile) - from) / (radius * radius);
        if (left <= 0) return;
        // Each light takes the tile part of the way to its own colour, so that many together do not bleach it.
        tiles_[tile] = mix(tiles_[tile], colour, left * left * darkness_ * strength);
    });
}

Paint Lighting::at(Vec2 point) const {
    if (darkness_ <= 0) return {};
    const Tile first = tileAt(point - centreOf({}));
    const Vec2 share = (point - centreOf(first)) / tileSize;
    return mix(mix(on(first), on(first + Tile{1, 0}), share.x),
               mix(on(first + Tile{0, 1}), on(first + Tile{1, 1}), share.x), share.y);
}

} // namespace stockade
