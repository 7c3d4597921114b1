#include "client/render/text/glyph_atlas.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

/// Heights are rounded up to a multiple of this, so that glyphs of about one height share a shelf.
constexpr int shelfStep = 4;

Vec2 pointAt(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

/// The border is clear white, which smoothing can blend with a glyph and not darken it.
std::vector<std::uint8_t> withBorder(const GlyphPicture& picture) {
    const int pitch = 4 * (picture.width + 2);
    std::vector<std::uint8_t> rgba(pitch * (picture.height + 2), 255);
    for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) rgba[alpha] = 0;
    for (int row = 0; row < picture.height; ++row) {
        std::copy_n(&picture.rgba[4 * picture.width * row], 4 * picture.width, &rgba[pitch * (row + 1) + 4]);
    }
    return rgba;
}

} // namespace

std::optional<sf::IntRect> GlyphAtlas::findRoom(int width, int height) {
    const int rounded = (height + shelfStep - 1) / shelfStep * shelfStep;
    auto shelf = std::ranges::find_if(
        shelves_, [&](const Shelf& each) { return each.height == rounded && each.used + width <= side; });
    if (shelf == shelves_.end()) {
        const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
        if (top + rounded > side) return std::nullopt;
        shelf = shelves_.insert(shelf, {top, rounded});
    }
    return sf::IntRect(std::exchange(shelf->used, shelf->used + width), shelf->top, width, height);
}

std::optional<PlacedGlyph> GlyphAtlas::add(const GlyphPicture& picture) {
    if (picture.rgba.empty() || std::max(picture.width, picture.height) > side / 2) return std::nullopt;
    const std::optional<sf::IntRect> place = findRoom(picture.width + 2, picture.height + 2);
    full_ = full_ || !place;
    if (!place) return std::nullopt;
    uploads_.push_back({*place, withBorder(picture)});
    const Vec2 extent = pointAt(picture.width, picture.height);
    const Vec2 corner = pointAt(picture.left, picture.top);
    const Vec2 source = pointAt(place->left + 1, place->top + 1);
    return PlacedGlyph{{corner, corner + extent}, {source, source + extent}, picture.coloured};
}

const std::optional<PlacedGlyph>& GlyphAtlas::find(const GlyphStyle& style) {
    const auto [entry, added] = glyphs_.try_emplace(style);
    if (added) entry->second = add(drawGlyph(style));
    return entry->second;
}

const sf::Texture& GlyphAtlas::texture() {
    if (!texture_) {
        texture_.emplace().create(side, side);
        texture_->setSmooth(true);
    }
    for (const auto& [place, rgba] : uploads_) {
        texture_->update(rgba.data(), place.width, place.height, place.left, place.top);
    }
    uploads_.clear();
    return *texture_;
}

void GlyphAtlas::clear() {
    glyphs_.clear();
    shelves_.clear();
    uploads_.clear();
    full_ = false;
}

} // namespace stockade
