#pragma once

#include "client/render/text/glyph_atlas.hpp"
#include "client/render/text/shaping.hpp"

#include <span>
#include <unordered_map>

namespace stockade {

/// Turns lines of UTF-8 into glyphs of one texture. Most text is the same from frame to frame, so both steps are
/// cached, and a line that was seen before costs one look-up. A result is valid until the next call.
class Typesetter {
public:
    static constexpr int maxSize = 255;
    static constexpr std::size_t maxLinesKept = 4096;

    [[nodiscard]] const ShapedLine& shape(std::string_view text, Typeface face);
    /// Glyphs on whole pixels, relative to the left end of the baseline. With an `outline`, which is in pixels, they
    /// are the outlines alone.
    [[nodiscard]] std::span<const PlacedGlyph> set(std::string_view text, Typeface face, int size, float outline = 0);
    /// Call it after set() and before drawing, since it sends new glyphs to the graphics card.
    [[nodiscard]] const sf::Texture& texture() { return atlas_.texture(); }
    /// Empties the atlas if it is full. Call it each frame, while no glyphs are waiting to be drawn.
    void makeRoom();

private:
    FontSet fonts_;
    GlyphAtlas atlas_;
    std::unordered_map<std::string, ShapedLine> shaped_; ///< Both are keyed by style and text.
    std::unordered_map<std::string, std::vector<PlacedGlyph>> set_;
    std::string key_;
};

} // namespace stockade
