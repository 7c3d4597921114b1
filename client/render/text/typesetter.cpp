#include "client/render/text/typesetter.hpp"

#include <algorithm>
#include <cmath>

namespace stockade {
namespace {

/// Above this size, a third of a pixel cannot be seen, and is not worth the room in the atlas.
constexpr int largestPhasedSize = 28;

} // namespace

const ShapedLine& Typesetter::shape(std::string_view text, Typeface face) {
    key_ = static_cast<char>(face);
    key_ += text;
    if (const auto known = shaped_.find(key_); known != shaped_.end()) return known->second;
    if (shaped_.size() >= maxLinesKept) shaped_.clear();
    return shaped_[key_] = shapeLine(fonts_, text, face);
}

std::span<const PlacedGlyph> Typesetter::set(std::string_view text, Typeface face, int size, float outline) {
    size = std::clamp(size, 1, maxSize);
    const auto quarters = static_cast<std::uint8_t>(std::clamp(std::lround(outline * 4), 0L, 255L));
    key_ = {static_cast<char>(face), static_cast<char>(size), static_cast<char>(quarters)};
    key_ += text;
    if (const auto known = set_.find(key_); known != set_.end()) return known->second;
    if (set_.size() >= maxLinesKept) set_.clear();
    std::vector<PlacedGlyph>& line = set_[key_];

    const float steps = size <= largestPhasedSize ? GlyphStyle::phases : 1;
    for (const ShapedGlyph& glyph : shape(text, face).glyphs) {
        const Vec2 exact = (Vec2{glyph.pen, 0} + glyph.offset) * static_cast<float>(size);
        const float step = std::round(exact.x * steps);
        const Vec2 pen{std::floor(step / steps), std::round(exact.y)};
        const auto phase = static_cast<int>(step - pen.x * steps);
        const std::optional<PlacedGlyph>& placed = atlas_.find({glyph.font, glyph.number, size, quarters * 16, phase});
        if (!placed) continue;
        line.push_back({{placed->pixels.min + pen, placed->pixels.max + pen}, placed->texels, placed->coloured});
    }
    return line;
}

void Typesetter::makeRoom() {
    if (!atlas_.full()) return;
    atlas_.clear();
    set_.clear();
}

} // namespace stockade
