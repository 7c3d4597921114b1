#include "client/render/text/labels.hpp"

#include "client/render/sprites/palette.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// All labels are scaled from glyphs of one size, which saves room in the atlas. It is a little over their usual size,
/// which keeps them smooth.
constexpr float glyphSize = 15;
constexpr float outlineWidth = 1.7F;

/// Converts to straight alpha, since a font's texture is not premultiplied.
Paint straight(Paint paint, float alpha) {
    const Paint full = paint * (1 / std::max(paint.alpha, 0.01F));
    return {full.red, full.green, full.blue, alpha};
}

} // namespace

void layOutLabels(Mesh& mesh, std::span<const Label> labels, Typesetter& typesetter, float scale) {
    const auto size = static_cast<int>(std::clamp(glyphSize * scale, glyphSize, 96.0F));
    const float outline = outlineWidth * static_cast<float>(size) / glyphSize;
    typesetter.makeRoom();
    mesh.clear();
    for (const Label& label : labels) {
        const float shrink = label.size / static_cast<float>(size);
        const float width = typesetter.shape(label.text, Typeface::Bold).width * label.size;
        const Vec2 start = label.position - Vec2{label.align == Label::Align::Centre ? width / 2 : 0, 0};
        for (const float thickness : {outline, 0.0F}) {
            const Paint paint = straight(thickness > 0 ? palette::night : label.paint, label.paint.alpha);
            for (const PlacedGlyph& glyph : typesetter.set(label.text, Typeface::Bold, size, thickness)) {
                // Half of the clear border is drawn too, or scaling would cut the glyph's edge short.
                const Box pixels = glyph.pixels.grown(0.5F);
                mesh.add(cornersOf({start + pixels.min * shrink, start + pixels.max * shrink}),
                         glyph.texels.grown(0.5F), glyph.coloured ? Paint{.alpha = label.paint.alpha} : paint);
            }
        }
    }
}

} // namespace stockade
