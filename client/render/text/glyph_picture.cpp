#include "client/render/text/glyph_picture.hpp"

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace stockade {
namespace {

using Premultiplied = std::array<int, 4>;

/// Red, green, blue and alpha.
Premultiplied pixelOf(const FT_Bitmap& bitmap, int x, int y) {
    const unsigned char* row = bitmap.buffer + static_cast<std::ptrdiff_t>(y) * bitmap.pitch;
    if (bitmap.pixel_mode == FT_PIXEL_MODE_GRAY) return {row[x], row[x], row[x], row[x]};
    return {row[4 * x + 2], row[4 * x + 1], row[4 * x], row[4 * x + 3]};
}

/// `scale` is other than 1 only for emoji that come in one size. Each pixel is the mean of those that it covers.
GlyphPicture pictureOf(const FT_Bitmap& bitmap, int left, int top, float scale) {
    if (bitmap.pixel_mode != FT_PIXEL_MODE_GRAY && bitmap.pixel_mode != FT_PIXEL_MODE_BGRA) return {};
    const auto scaled = [scale](int length) {
        return static_cast<int>(std::lround(static_cast<float>(length) * scale));
    };
    const auto columns = static_cast<int>(bitmap.width);
    const auto rows = static_cast<int>(bitmap.rows);
    GlyphPicture picture{scaled(columns), scaled(rows), scaled(left), -scaled(top),
                         bitmap.pixel_mode == FT_PIXEL_MODE_BGRA};
    picture.rgba.reserve(4 * picture.width * picture.height);
    for (int pixel = 0; pixel < picture.width * picture.height; ++pixel) {
        const int x = pixel % picture.width;
        const int y = pixel / picture.width;
        Premultiplied sum{};
        int count = 0;
        for (int row = y * rows / picture.height; row * picture.height < (y + 1) * rows; ++row) {
            for (int column = x * columns / picture.width; column * picture.width < (x + 1) * columns; ++column) {
                std::ranges::transform(sum, pixelOf(bitmap, column, row), sum.begin(), std::plus());
                ++count;
            }
        }
        for (const int channel : {sum[0], sum[1], sum[2]}) {
            picture.rgba.push_back(static_cast<std::uint8_t>(channel < sum[3] ? channel * 255 / sum[3] : 255));
        }
        picture.rgba.push_back(static_cast<std::uint8_t>(sum[3] / std::max(count, 1)));
    }
    return picture;
}

GlyphPicture drawOutline(FT_GlyphSlot slot, int thickness) {
    FT_Glyph glyph = nullptr;
    FT_Stroker stroker = nullptr;
    GlyphPicture picture;
    if (FT_Get_Glyph(slot, &glyph) == 0 && FT_Stroker_New(slot->library, &stroker) == 0) {
        FT_Stroker_Set(stroker, thickness, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        if (FT_Glyph_Stroke(&glyph, stroker, 1) == 0 &&
            FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, nullptr, 1) == 0) {
            const auto* drawn = reinterpret_cast<FT_BitmapGlyph>(glyph);
            picture = pictureOf(drawn->bitmap, drawn->left, drawn->top, 1);
        }
    }
    FT_Stroker_Done(stroker);
    FT_Done_Glyph(glyph);
    return picture;
}

/// Gives the scale from the size that the font could be set to, to the one that is wanted. 0 if it has no size.
float setSize(FT_Face face, int size) {
    if (FT_IS_SCALABLE(face)) {
        return face->size->metrics.y_ppem == size || FT_Set_Pixel_Sizes(face, 0, size) == 0 ? 1 : 0;
    }
    if (FT_Select_Size(face, face->num_fixed_sizes - 1) != 0 || face->size->metrics.y_ppem == 0) return 0;
    return static_cast<float>(size) / static_cast<float>(face->size->metrics.y_ppem);
}

} // namespace

GlyphPicture drawGlyph(const GlyphStyle& style) {
    FT_Face face = style.font->drawing();
    if (style.outline > 0 && FT_HAS_COLOR(face)) return {};
    // Light hinting moves strokes only up and down, so widths stay as they were shaped.
    const auto flags =
        static_cast<FT_Int32>(FT_HAS_COLOR(face) ? FT_LOAD_COLOR : FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP);
    const float scale = setSize(face, style.size);
    if (scale == 0 || FT_Load_Glyph(face, style.number, flags) != 0) return {};
    FT_GlyphSlot slot = face->glyph;
    if (slot->format == FT_GLYPH_FORMAT_OUTLINE) {
        FT_Outline_Translate(&slot->outline, style.phase * 64 / GlyphStyle::phases, 0);
    }
    if (style.outline > 0) return drawOutline(slot, style.outline);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return {};
    return pictureOf(slot->bitmap, slot->bitmap_left, slot->bitmap_top, scale);
}

} // namespace stockade
