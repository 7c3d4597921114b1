#pragma once

#include <cstdint>

namespace stockade {

/// A tint with premultiplied alpha. One with zero alpha blends additively, so glows need no draw call of their own.
struct Paint {
    float red = 1;
    float green = 1;
    float blue = 1;
    float alpha = 1;

    /// From 0xRRGGBB.
    static constexpr Paint of(std::uint32_t rgb) {
        const auto channel = [&](unsigned shift) { return static_cast<float>((rgb >> shift) & 0xFFU) / 255; };
        return {channel(16), channel(8), channel(0)};
    }

    /// Scales the opacity.
    friend constexpr Paint operator*(Paint a, float k) { return {a.red * k, a.green * k, a.blue * k, a.alpha * k}; }
    friend constexpr Paint operator*(Paint a, Paint b) {
        return {a.red * b.red, a.green * b.green, a.blue * b.blue, a.alpha * b.alpha};
    }
    friend constexpr Paint operator+(Paint a, Paint b) {
        return {a.red + b.red, a.green + b.green, a.blue + b.blue, a.alpha + b.alpha};
    }
    /// The same colour, added to what is behind instead of covering it.
    [[nodiscard]] constexpr Paint asLight() const { return {red, green, blue, 0}; }
};

constexpr Paint mix(Paint a, Paint b, float share) { return a * (1 - share) + b * share; }

} // namespace stockade
