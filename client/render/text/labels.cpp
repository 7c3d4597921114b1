#include "client/render/text/labels.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/text/bidirectional_text.hpp"

#include <SFML/System/String.hpp>

#include <algorithm>

namespace stockade {
namespace {

/// All labels are scaled from glyphs of one size, and so share a texture. It is a little over their usual size, which
/// keeps them smooth.
constexpr float glyphSize = 15;
constexpr float outlineWidth = 1.7F;

template <class Number>
Box boxOfRect(const sf::Rect<Number>& rect) {
    const sf::FloatRect real(rect);
    return {{real.left, real.top}, {real.left + real.width, real.top + real.height}};
}

/// Converts to straight alpha, since a font's texture is not premultiplied.
Paint straight(Paint paint, float alpha) {
    const Paint full = paint * (1 / std::max(paint.alpha, 0.01F));
    return {full.red, full.green, full.blue, alpha};
}

} // namespace

const sf::Texture& layOutLabels(Mesh& mesh, std::span<const Label> labels, const sf::Font& font, float scale) {
    const auto size = static_cast<unsigned>(std::clamp(glyphSize * scale, glyphSize, 96.0F));
    const float outline = outlineWidth * static_cast<float>(size) / glyphSize;
    mesh.clear();
    for (const Label& label : labels) {
        const sf::String text = visualOrder(label.text);
        const float shrink = label.size / static_cast<float>(size);
        float width = 0;
        for (const sf::Uint32 point : text) width += font.getGlyph(point, size, false).advance * shrink;
        for (const float thickness : {outline, 0.0F}) {
            const Paint paint = straight(thickness > 0 ? palette::night : label.paint, label.paint.alpha);
            Vec2 pen = label.position - Vec2{label.align == Label::Align::Centre ? width / 2 : 0, 0};
            for (const sf::Uint32 point : text) {
                const sf::Glyph& glyph = font.getGlyph(point, size, false, thickness);
                const Box texels = boxOfRect(glyph.textureRect).grown(1);
                const Vec2 corner = pen + (boxOfRect(glyph.bounds).min - Vec2{1 + thickness, 1 + thickness}) * shrink;
                if (glyph.textureRect.width > 0)
                    mesh.add(cornersOf({corner, corner + (texels.max - texels.min) * shrink}), texels, paint);
                pen.x += font.getGlyph(point, size, false).advance * shrink;
            }
        }
    }
    return font.getTexture(size);
}

} // namespace stockade
