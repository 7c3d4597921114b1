#pragma once

#include "client/render/text/font.hpp"

#include <vector>

namespace stockade {

/// One way of drawing one glyph.
struct GlyphStyle {
    /// A glyph is drawn at this many places across a pixel, which keeps the spacing of small text even.
    static constexpr int phases = 3;

    const Font* font = nullptr;
    std::uint32_t number = 0;
    int size = 0;    ///< Pixels to an em.
    int outline = 0; ///< If not 0, the picture is of the glyph's outline, this many 64ths of a pixel thick.
    int phase = 0;

    friend auto operator<=>(const GlyphStyle&, const GlyphStyle&) = default;
};

struct GlyphPicture {
    int width = 0;
    int height = 0;
    int left = 0; ///< From the pen to the top left corner, with y downward.
    int top = 0;
    bool coloured = false;          ///< An emoji. Any other glyph is white, to be tinted.
    std::vector<std::uint8_t> rgba; ///< Row by row, with straight alpha.
};

/// Empty for a space, for the outline of an emoji, and for a glyph that the font cannot draw.
[[nodiscard]] GlyphPicture drawGlyph(const GlyphStyle& style);

} // namespace stockade
