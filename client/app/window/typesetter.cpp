#include "client/app/window/typesetter.hpp"

#include "client/profile/files/utf8.hpp"
#include "client/render/text/bidirectional_text.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr std::size_t maxLinesKept = 4096;

/// The serif face has only the Latin, Greek and Cyrillic alphabets.
Typeface typefaceFor(ui::Face face, const sf::String& letters) {
    const auto european = [](sf::Uint32 letter) { return letter < 0x500 || (letter >= 0x2010 && letter <= 0x2026); };
    if (face == ui::Face::Plain) return Typeface::Plain;
    return face == ui::Face::Title && std::ranges::all_of(letters, european) ? Typeface::Title : Typeface::Bold;
}

} // namespace

const SetLine& Typesetter::set(std::string_view text, ui::Face face, float size, float outline) {
    const auto pixels = static_cast<unsigned>(std::clamp(std::lround(size), 1L, 255L));
    key_ = {static_cast<char>(face), static_cast<char>(pixels), static_cast<char>(outline)};
    key_ += text;
    if (lines_.size() > maxLinesKept) lines_.clear();
    const auto [entry, added] = lines_.try_emplace(key_);
    SetLine& line = entry->second;
    if (!added) return line;

    const sf::String letters = visualOrder(validUtf8(text));
    const sf::Font& font = art_.font(typefaceFor(face, letters));
    sf::Uint32 previous = 0;
    for (const sf::Uint32 letter : letters) {
        line.width += font.getKerning(std::exchange(previous, letter), letter, pixels);
        const sf::Glyph& glyph = font.getGlyph(letter, pixels, false, outline);
        const sf::FloatRect texels(glyph.textureRect);
        const Vec2 corner{line.width + glyph.bounds.left - outline, glyph.bounds.top - outline};
        const Vec2 extent{texels.width, texels.height};
        const Vec2 source{texels.left, texels.top};
        if (texels.width > 0) line.glyphs.push_back({{corner, corner + extent}, {source, source + extent}});
        line.width += glyph.advance;
    }
    line.texture = &font.getTexture(pixels);
    return line;
}

} // namespace stockade
