#include "client/render/sprites/palette.hpp"

#include <array>

namespace stockade {

std::uint32_t rgbOf(PlayerId player) {
    // They are bright, so that none is taken for a monster's. The first four differ in lightness too.
    constexpr std::array<std::uint32_t, 8> cloaks{0xFF5340, 0xFFD83A, 0x3FB8FF, 0x7CF05A,
                                                  0xFF8AD0, 0xFF962E, 0xF4F4F0, 0x3FF0D0};
    return cloaks[rowOf(player) % cloaks.size()];
}

Paint paintOf(PlayerId player) { return Paint::of(rgbOf(player)); }

} // namespace stockade
