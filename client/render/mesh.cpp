#include "client/render/mesh.hpp"

#include <algorithm>
#include <bit>

namespace stockade {
namespace {

/// The bytes of an sf::Color.
std::uint32_t packed(Paint paint) {
    const auto byte = [](float channel) {
        return static_cast<std::uint8_t>(std::min(std::max(0.0F, channel), 1.0F) * 255 + 0.499F);
    };
    return std::bit_cast<std::uint32_t>(
        std::array{byte(paint.red), byte(paint.green), byte(paint.blue), byte(paint.alpha)});
}

Corners<Vec2> cornersOf(const Sprite& sprite, const Placing& placing) {
    const Vec2 first = placing(sprite.box.min);
    const Vec2 across = placing.across * sprite.size().x;
    const Vec2 down = placing.down * sprite.size().y;
    return {first, first + across, first + across + down, first + down};
}

} // namespace

void Mesh::add(const Sprite& sprite, const Placing& placing, Paint paint) {
    add(cornersOf(sprite, placing), sprite.texels, paint);
}

void Mesh::add(const Sprite& sprite, const Placing& placing, const Corners<Paint>& paints) {
    add(cornersOf(sprite, placing), sprite.texels, paints);
}

void Mesh::add(const Corners<Vec2>& places, Box texels, Paint paint) {
    const std::uint32_t colour = packed(paint);
    addPacked(places, texels, {colour, colour, colour, colour});
}

void Mesh::add(const Corners<Vec2>& places, Box texels, const Corners<Paint>& paints) {
    addPacked(places, texels, {packed(paints[0]), packed(paints[1]), packed(paints[2]), packed(paints[3])});
}

void Mesh::addPacked(const Corners<Vec2>& places, Box texels, const Corners<std::uint32_t>& colours) {
    if (used_ + 6 > vertices_.size()) vertices_.resize(2 * used_ + 6);
    sf::Vertex* vertices = &vertices_[used_];
    const Corners<Vec2> sources = cornersOf(texels);
    for (std::size_t corner = 0; corner < 4; ++corner) {
        vertices[corner].position = {places[corner].x, places[corner].y};
        vertices[corner].color = std::bit_cast<sf::Color>(colours[corner]);
        vertices[corner].texCoords = {sources[corner].x, sources[corner].y};
    }
    vertices[4] = vertices[0];
    vertices[5] = vertices[2];
    used_ += 6;
}

} // namespace stockade
