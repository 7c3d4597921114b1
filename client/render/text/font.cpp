#include "client/render/text/font.hpp"

#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <freetype/freetype.h>
#include <hb.h>

#include <algorithm>
#include <stdexcept>

namespace stockade {
namespace {

constexpr std::size_t maxFontBytes = 256 << 20;

/// A package for a system that may lack DejaVu has these in its assets.
constexpr std::array shippedFonts{"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif-Bold.ttf"};

} // namespace

Font::Font(FT_Library library, const FontFile& file) : bytes_(readFile(file.path, maxFontBytes)) {
    FT_Face opened = nullptr;
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                           static_cast<FT_Long>(bytes_.size()), file.index, &opened) != 0) {
        throw BadInput(pathText(file.path) + ": not a font");
    }
    drawing_ = {opened, FT_Done_Face};

    // The upper half of an index counts, from 1, the named weights of a variable font.
    const auto index = static_cast<unsigned>(file.index);
    hb_blob_t* blob =
        hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* face = hb_face_create(blob, index & 0xFFFFU);
    shaping_ = {hb_font_create(face), hb_font_destroy};
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    if (index > 0xFFFFU) hb_font_set_var_named_instance(shaping(), (index >> 16U) - 1);
    hb_font_set_scale(shaping(), unitsPerEm, unitsPerEm);
}

bool Font::has(std::u32string_view characters) const {
    return std::ranges::all_of(characters, [this](char32_t character) {
        hb_codepoint_t glyph = 0;
        return hb_font_get_nominal_glyph(shaping(), character, &glyph) != 0;
    });
}

FontSet::FontSet() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::runtime_error("FreeType cannot start.");
    library_ = {library, FT_Done_FreeType};
    for (std::size_t row = 0; row < usual_.size(); ++row) {
        const std::filesystem::path shipped = assetFolder() / "fonts" / shippedFonts[row];
        usual_[row] =
            exists(shipped) ? open({shipped}) : fallback(U"Aa", static_cast<Typeface>(row), Presentation::Text);
        if (usual_[row] == nullptr) {
            throw std::runtime_error("No font is installed. On Debian, install fonts-dejavu-core.");
        }
    }
}

const Font* FontSet::open(const FontFile& file) {
    if (!fonts_.contains(file) && fonts_.size() >= maxFonts) return nullptr;
    const auto [entry, added] = fonts_.try_emplace(file);
    try {
        if (added) entry->second = std::make_unique<Font>(library_.get(), file);
    } catch (const std::runtime_error&) {
        return nullptr; // A damaged font of the system's only costs its characters.
    }
    return entry->second.get();
}

const Font* FontSet::fallback(std::u32string_view characters, Typeface face, Presentation presentation) {
    const std::optional<FontFile> file = systemFontWith(characters, face, presentation);
    return file ? open(*file) : nullptr;
}

} // namespace stockade
