#pragma once

#include "client/render/text/system_fonts.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

// NOLINTBEGIN(readability-identifier-naming): FreeType's and HarfBuzz's own names.
struct FT_FaceRec_;
struct FT_LibraryRec_;
struct hb_font_t;
// NOLINTEND(readability-identifier-naming)

namespace stockade {

/// One font, opened by HarfBuzz to shape with and by FreeType to draw with.
class Font {
public:
    /// Throws BadInput if the file cannot be read as a font.
    Font(FT_LibraryRec_* library, const FontFile& file);

    [[nodiscard]] bool has(std::u32string_view characters) const;
    /// It measures in units of which `unitsPerEm` make the font's size.
    [[nodiscard]] hb_font_t* shaping() const { return shaping_.get(); }
    [[nodiscard]] FT_FaceRec_* drawing() const { return drawing_.get(); }

    static constexpr int unitsPerEm = 4096;

private:
    std::string bytes_; ///< Both libraries read from it for as long as they live.
    std::shared_ptr<FT_FaceRec_> drawing_;
    std::shared_ptr<hb_font_t> shaping_;
};

/// The game's three typefaces, and the system's fonts for what those lack, each opened when it is first needed.
class FontSet {
public:
    static constexpr std::size_t maxFonts = 256;

    /// Throws std::runtime_error if there is no font at all.
    FontSet();

    [[nodiscard]] const Font& usual(Typeface face) const { return *usual_[static_cast<std::size_t>(face)]; }
    /// A font of the system that has all of `characters`. Null if there is none.
    [[nodiscard]] const Font* fallback(std::u32string_view characters, Typeface face, Presentation presentation);

private:
    const Font* open(const FontFile& file);

    std::shared_ptr<FT_LibraryRec_> library_;
    std::map<FontFile, std::unique_ptr<Font>> fonts_; ///< Null for a file that could not be opened.
    std::array<const Font*, 3> usual_{};
};

} // namespace stockade
