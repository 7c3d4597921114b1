#pragma once

#include "client/render/sprites/art.hpp"
#include "client/ui/widgets/canvas.hpp"

#include <unordered_map>

namespace stockade {

struct SetGlyph {
    Box pixels; ///< Relative to the left end of the baseline.
    Box texels;
};

struct SetLine {
    std::vector<SetGlyph> glyphs;
    float width = 0;
    const sf::Texture* texture = nullptr;
};

/// Lays out lines of UTF-8 as glyphs, and caches the result, since most text is the same from frame to frame.
class Typesetter {
public:
    explicit Typesetter(const Art& art) : art_(art) {}

    /// Sizes are in pixels. The result is valid until the next call.
    [[nodiscard]] const SetLine& set(std::string_view text, ui::Face face, float size, float outline = 0);

private:
    const Art& art_;
    std::unordered_map<std::string, SetLine> lines_; ///< Keyed by style and text.
    std::string key_;
};

} // namespace stockade
