#pragma once

#include <cmath>

namespace stockade {

/// A point or an offset in world pixels. X grows east and Y south.
struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
    constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
    constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr float lengthSquared(Vec2 a) { return dot(a, a); }
inline float length(Vec2 a) { return std::sqrt(lengthSquared(a)); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }
constexpr bool within(Vec2 a, Vec2 b, float range) { return lengthSquared(a - b) <= range * range; }
constexpr Vec2 lerp(Vec2 a, Vec2 b, float share) { return a + (b - a) * share; }

/// A quarter turn clockwise on screen.
constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }

/// Zero stays zero.
inline Vec2 normalised(Vec2 a) {
    const float size = length(a);
    return size > 1e-6F ? a / size : Vec2{};
}

inline Vec2 limited(Vec2 a, float most) { return lengthSquared(a) > most * most ? a * (most / length(a)) : a; }

constexpr Vec2 nearestOnSegment(Vec2 from, Vec2 to, Vec2 point) {
    const float along = dot(point - from, to - from);
    const float whole = lengthSquared(to - from);
    if (along <= 0) return from;
    return along >= whole ? to : lerp(from, to, along / whole);
}

/// An upright rectangle.
struct Box {
    Vec2 min;
    Vec2 max;

    static constexpr Box around(Vec2 centre, Vec2 half) { return {centre - half, centre + half}; }
    static constexpr Box around(Vec2 centre, float half) { return around(centre, {half, half}); }

    friend constexpr bool operator==(Box, Box) = default;
    [[nodiscard]] constexpr Vec2 centre() const { return lerp(min, max, 0.5F); }
    [[nodiscard]] constexpr Box grown(float by) const { return {min - Vec2{by, by}, max + Vec2{by, by}}; }
    [[nodiscard]] constexpr bool contains(Vec2 p) const {
        return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y;
    }
    [[nodiscard]] constexpr Vec2 nearestTo(Vec2 p) const {
        const Vec2 raised{p.x < min.x ? min.x : p.x, p.y < min.y ? min.y : p.y};
        return {raised.x > max.x ? max.x : raised.x, raised.y > max.y ? max.y : raised.y};
    }
};

} // namespace stockade
