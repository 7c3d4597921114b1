// Per-vertex lighting.
//
// Nights need many lights, on graphics cards without shaders. The light is worked out on the processor for each tile in
// view, and multiplied into the colours of vertices, which blend it across each sprite.
//
// It needs no second texture and no draw call. Creatures are always lit more than the ground, so they stay visible.

#include "client/render/effects/lighting.hpp"

#include "client/render/world/scatter.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float duskSeconds = 14;
constexpr Paint sunset{1, 0.74F, 0.62F};
constexpr Paint moonlight{0.33F, 0.41F, 0.66F};
constexpr Paint moonHaze{0.01F, 0.025F, 0.105F, 0};
constexpr Paint fireHaze{0.15F, 0.05F, 0.01F, 0};
constexpr Paint cloudShadow{0.84F, 0.86F, 0.94F};
constexpr float cloudOrbit = 7000; ///< Pixels. The clouds go once round as the clock wraps, and so never jump.
constexpr float lampEdge = 22;     ///< Pixels to either side of its radius, over which a lamp fades out.
constexpr float sunsetDarkness = 0.4F;

Paint skyAt(float darkness) {
    if (darkness < sunsetDarkness) return mix(Paint{}, sunset, darkness / sunsetDarkness);
    return mix(sunset, moonlight, (darkness - sunsetDarkness) / (1 - sunsetDarkness));
}

float cloudAt(Vec2 place) { return std::clamp((patchiness(place, 8, 9) - 0.56F) * 7, 0.0F, 1.0F); }

} // namespace

float darknessOf(const Standing& standing, Tick now) {
    if (!standing.features.nights) return 0;
    if (standing.phase == Phase::Over) return standing.outcome == Outcome::Lost ? 1 : 0;
    if (standing.phase == Phase::Night) return 1;
    if (!standing.phaseEnds) return 0;
    return 0.7F * std::clamp(1 - secondsIn(*standing.phaseEnds - now) / duskSeconds, 0.0F, 1.0F);
}

void Lighting::begin(Box view, float darkness, float clock) {
    covered_ = view.grown(4 * tileSize);
    darkness_ = darkness;
    tiles_.cover(covered_, skyAt(darkness));
    lit_.cover(covered_, 0);
    const Vec2 drift = directionOf(360 * clock / clockWraps + 90) * cloudOrbit;
    const float farthest = lengthSquared(view.max - view.centre());
    forEachTileIn(covered_, [&](Tile tile) {
        const float cloud = darkness < 1 ? (1 - darkness) * cloudAt(centreOf(tile) + drift) : 0;
        // A vignette at night draws the eye to the middle.
        const float gloom =
            1 - 0.3F * darkness * std::min(lengthSquared(centreOf(tile) - view.centre()) / farthest, 1.0F);
        tiles_[tile] = tiles_[tile] * mix(Paint{}, cloudShadow, cloud) * Paint{gloom, gloom, gloom};
    });
}

void Lighting::addLight(Vec2 from, float radius, Paint colour, float strength) {
    if (darkness_ <= 0 || !covered_.grown(radius).contains(from)) return;
    const Box reach = Box::around(from, radius);
    forEachTileIn({covered_.nearestTo(reach.min), covered_.nearestTo(reach.max)}, [&](Tile tile) {
        const float left = 1 - lengthSquared(centreOf(tile) - from) / (radius * radius);
        if (left > 0) brighten(tile, colour, left * left * strength);
    });
}

void Lighting::addLamp(Vec2 from, float radius, float strength) {
    const Box reach = Box::around(from, radius + lampEdge);
    if (darkness_ <= 0 || !covered_.grown(radius + lampEdge).contains(from)) return;
    forEachTileIn({covered_.nearestTo(reach.min), covered_.nearestTo(reach.max)}, [&](Tile tile) {
        const float away = distance(centreOf(tile), from);
        const float inside = std::min((radius + lampEdge - away) / (2 * lampEdge), 1.0F);
        if (inside > 0) brighten(tile, firelight, inside * (1 - 0.5F * std::min(away / radius, 1.0F)) * strength);
    });
}

void Lighting::brighten(Tile tile, Paint colour, float strength) {
    // The brightest light takes the tile part of the way to its colour, and the others add little. So a village full
    // of torches still has pools of light, and shade between them.
    const float share = strength * darkness_;
    float& lit = lit_[tile];
    tiles_[tile] = mix(tiles_[tile], colour, std::max((share - lit) / (1.001F - lit), 0.12F * share));
    lit = std::max(lit, share);
}

Paint Lighting::hazeOn(Tile tile) const {
    const auto warmthOf = [](Paint light) { return light.red - light.blue; };
    const float share = (warmthOf(on(tile)) - warmthOf(moonlight)) / (warmthOf(firelight) - warmthOf(moonlight));
    const float warmth = std::clamp(share, 0.0F, 1.0F);
    return (moonHaze * (1 - warmth) + fireHaze * (warmth * warmth)) * darkness_;
}

Paint Lighting::at(Vec2 point) const {
    const Tile first = tileAt(point - centreOf({}));
    const Vec2 share = (point - centreOf(first)) / tileSize;
    return mix(mix(on(first), on(first + Tile{1, 0}), share.x),
               mix(on(first + Tile{0, 1}), on(first + Tile{1, 1}), share.x), share.y);
}

} // namespace stockade
