// Text shaping.
//
// In most scripts a character is not one picture in one place: Arabic letters join, a Hindi vowel may stand before the
// consonant that it follows, and Hebrew runs from right to left. So a line is cut into runs, each of one direction
// (FriBidi, by UAX #9), one script and one font. HarfBuzz turns each run into glyphs, and the runs are put in the order
// in which they are seen.
//
// A grapheme is never split between fonts, and the letters of one script share a font where any has them all. The
// result is only for drawing and measuring: text is stored, compared and sent as it was typed.
#pragma once

#include "client/render/text/font.hpp"
#include "shared/math/vec2.hpp"

#include <vector>

namespace stockade {

/// Lengths are in ems, so that one shaping serves every size.
struct ShapedGlyph {
    const Font* font = nullptr;
    std::uint32_t number = 0; ///< In its font. 0 is the box that stands for a missing character.
    std::size_t cluster = 0;  ///< The offset in the text of the first character that it shows.
    float pen = 0;            ///< From the left end of the line.
    float advance = 0;
    Vec2 offset; ///< From the pen, with y downward.
    bool rightToLeft = false;
};

struct ShapedLine {
    std::vector<ShapedGlyph> glyphs; ///< From left to right.
    float width = 0;
    std::size_t bytes = 0; ///< The length of its text.

    /// Where a caret at an offset of the text stands: just after the character before it, in that one's direction.
    [[nodiscard]] float caretAt(std::size_t offset) const;
};

/// Bytes that are not UTF-8 show as the replacement character.
[[nodiscard]] ShapedLine shapeLine(FontSet& fonts, std::string_view text, Typeface face);

} // namespace stockade
