// The pictures of mods.
//
// Creatures are drawn from north to south in one call, so a second texture would cost a call at each change between
// the two. A match's pictures are therefore packed into one more sheet, which Art appends to the atlas's texture.
//
// The sheet has a greatest height. If the pictures do not fit, the largest are halved until they do, so any number
// that a manifest allows is drawn.
#pragma once

#include "shared/math/vec2.hpp"
#include "shared/net/bytes.hpp"

#include <map>
#include <string>

namespace stockade {

class MatchMedia;

struct ModSheet {
    static constexpr std::size_t width = 4096;
    static constexpr std::size_t maxHeight = 2048;

    std::size_t height = 0;
    Bytes pixels;                                   ///< RGBA, with opacity multiplied in.
    std::map<std::string, Box, std::less<>> texels; ///< By modMediaName().
};

/// It needs no display.
[[nodiscard]] ModSheet packModSheet(const MatchMedia& media);

} // namespace stockade
