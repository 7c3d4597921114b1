#include "client/render/sprites/palette.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

/// Bright, so that none is taken for a monster's. The first four differ in lightness too.
std::uint32_t rgbOf(PlayerId player) {
    constexpr std::array<std::uint32_t, 8> cloaks{0xFF5340, 0xFFD83A, 0x3FB8FF, 0x7CF05A,
                                                  0xFF8AD0, 0xFF962E, 0xF4F4F0, 0x3FF0D0};
    return cloaks[rowOf(player) % cloaks.size()];
}

} // namespace

Paint paintOf(PlayerId player) { return Paint::of(rgbOf(player)); }

sf::Color colourOf(PlayerId player) { return colourOf(rgbOf(player)); }

sf::Color colourOf(std::uint32_t rgb, float opacity) {
    return sf::Color(rgb << 8U | static_cast<std::uint32_t>(std::clamp(opacity, 0.0F, 1.0F) * 255));
}

} // namespace stockade
