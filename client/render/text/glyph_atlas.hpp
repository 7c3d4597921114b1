// One texture for the glyphs of every font and size, so that any amount of text is one draw call.
//
// Glyphs are drawn when they are first needed, and packed in shelves. Nothing is ever taken out alone: when a glyph
// finds no room it is left out of that frame, and the atlas is emptied before the next.
#pragma once

#include "client/render/text/glyph_picture.hpp"
#include "shared/math/vec2.hpp"

#include <SFML/Graphics/Texture.hpp>

namespace stockade {

struct PlacedGlyph {
    Box pixels; ///< Relative to the pen.
    Box texels; ///< With a clear texel on every side.
    bool coloured = false;
};

/// Only texture() needs a display.
class GlyphAtlas {
public:
    static constexpr int side = 2048;

    /// Nothing for a glyph that has no picture, or no room.
    [[nodiscard]] const std::optional<PlacedGlyph>& find(const GlyphStyle& style);
    /// Holds every glyph that has been found so far.
    [[nodiscard]] const sf::Texture& texture();

    [[nodiscard]] bool full() const { return full_; }
    void clear();

private:
    struct Shelf {
        int top = 0;
        int height = 0;
        int used = 0;
    };
    struct Upload {
        sf::IntRect place;
        std::vector<std::uint8_t> rgba;
    };

    std::optional<sf::IntRect> findRoom(int width, int height);
    std::optional<PlacedGlyph> add(const GlyphPicture& picture);

    std::map<GlyphStyle, std::optional<PlacedGlyph>> glyphs_;
    std::vector<Shelf> shelves_;
    std::vector<Upload> uploads_;
    std::optional<sf::Texture> texture_;
    bool full_ = false;
};

} // namespace stockade
