#pragma once

#include "client/render/sprites/atlas.hpp"
#include "client/render/sprites/paint.hpp"

#include <SFML/Graphics/Vertex.hpp>

#include <array>
#include <span>
#include <vector>

namespace stockade {

/// An affine transform, given as where a sprite's origin and its two axes go.
struct SpriteTransform {
    Vec2 origin;
    Vec2 across{1, 0};
    Vec2 down{0, 1};

    static constexpr SpriteTransform scaled(Vec2 origin, float x, float y) { return {origin, {x, 0}, {0, y}}; }
    static constexpr SpriteTransform scaled(Vec2 origin, float scale) { return scaled(origin, scale, scale); }
    /// Turns the sprite's x axis to `direction`, a unit vector.
    static constexpr SpriteTransform along(Vec2 origin, Vec2 direction, float scale = 1) {
        return {origin, direction * scale, perpendicular(direction) * scale};
    }

    constexpr Vec2 operator()(Vec2 point) const { return origin + across * point.x + down * point.y; }
};

/// A value for each corner of a quad, clockwise from the north-west.
template <class T>
using Corners = std::array<T, 4>;

constexpr Corners<Vec2> cornersOf(Box box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

/// Triangles from one texture, for one draw call. Later ones cover earlier ones.
class Mesh {
public:
    void clear() { used_ = 0; }
    [[nodiscard]] std::span<const sf::Vertex> vertices() const { return {vertices_.data(), used_}; }

    void add(const Sprite& sprite, const SpriteTransform& transform, Paint paint);
    void add(const Sprite& sprite, const SpriteTransform& transform, const Corners<Paint>& paints);
    void add(const Corners<Vec2>& places, Box texels, Paint paint);
    void add(const Corners<Vec2>& places, Box texels, const Corners<Paint>& paints);

private:
    void addPacked(const Corners<Vec2>& places, Box texels, const Corners<std::uint32_t>& colours);

    /// Only `used_` is reset, since constructing an sf::Vertex is a call into SFML.
    std::vector<sf::Vertex> vertices_;
    std::size_t used_ = 0;
};

} // namespace stockade
