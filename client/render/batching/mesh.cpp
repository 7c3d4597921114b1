#include "client/render/batching/mesh.hpp"

#include <algorithm>
#include <bit>

namespace stockade {
namespace {

/// The paint as the four bytes of an sf::Color.
inline std::uint32_t packed(Paint paint) {
    const auto channels = std::bit_cast<std::array<float, 4>>(paint);
    std::array<std::uint8_t, 4> bytes{};
    for (std::size_t at = 0; at < 4; ++at) // Written as one loop so that it is vectorised.
        bytes[at] =
            static_cast<std::uint8_t>(static_cast<int>(std::min(std::max(0.0F, channels[at]), 1.0F) * 255 + 0.499F));
    return std::bit_cast<std::uint32_t>(bytes);
}

inline Corners<Vec2> cornersOf(const Sprite& sprite, const SpriteTransform& transform) {
    const Vec2 first = transform(sprite.box.min);
    const Vec2 across = transform.across * sprite.size().x;
    const Vec2 down = transform.down * sprite.size().y;
    return {first, first + across, first + across + down, first + down};
}

} // namespace

void Mesh::add(const Sprite& sprite, const SpriteTransform& transform, Paint paint) {
    add(cornersOf(sprite, transform), sprite.texels, paint);
}

void Mesh::add(const Sprite& sprite, const SpriteTransform& transform, const Corners<Paint>& paints) {
    add(cornersOf(sprite, transform), sprite.texels, paints);
}

void Mesh::add(const Corners<Vec2>& places, Box texels, Paint paint) {
    const std::uint32_t colour = packed(paint);
    addPacked(places, texels, {colour, colour, colour, colour});
}

void Mesh::add(const Corners<Vec2>& places, Box texels, const Corners<Paint>& paints) {
    addPacked(places, texels, {packed(paints[0]), packed(paints[1]), packed(paints[2]), packed(paints[3])});
}

inline void Mesh::addPacked(const Corners<Vec2>& places, Box texels, const Corners<std::uint32_t>& colours) {
    if (used_ + 6 > vertices_.size()) vertices_.resize(2 * used_ + 6);
    sf::Vertex* vertices = &vertices_[used_];
    const Corners<Vec2> sources = cornersOf(texels);
    const auto put = [&](std::size_t vertex, std::size_t corner) {
        vertices[vertex].position = {places[corner].x, places[corner].y};
        vertices[vertex].color = std::bit_cast<sf::Color>(colours[corner]);
        vertices[vertex].texCoords = {sources[corner].x, sources[corner].y};
    };
    put(0, 0), put(1, 1), put(2, 2);
    put(3, 3), put(4, 0), put(5, 2);
    used_ += 6;
}

} // namespace stockade
