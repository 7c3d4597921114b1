#include "client/render/text/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace stockade {
namespace {

/// One for each Typeface, and then one for emoji.
constexpr std::array descriptions{"DejaVu Sans,sans-serif", "DejaVu Sans,sans-serif:bold", "DejaVu Serif,serif:bold",
                                  "emoji:color=true"};

using SortedFonts = std::shared_ptr<FcFontSet>;

/// Every installed font, the nearest first. The user's language counts, which decides the forms of Chinese characters.
SortedFonts fontsNearestTo(const char* description) {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>(description)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    FcFontSet* fonts = FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result);
    return {fonts != nullptr ? fonts : FcFontSetCreate(), FcFontSetDestroy};
}

bool canDraw(const FcPattern* font, std::u32string_view characters) {
    FcBool scalable = FcFalse;
    FcBool variable = FcFalse; // Each of such a font's weights is listed too, and is the one to use.
    FcCharSet* has = nullptr;
    FcPatternGetBool(font, FC_SCALABLE, 0, &scalable);
    FcPatternGetBool(font, FC_VARIABLE, 0, &variable);
    return scalable == FcTrue && variable == FcFalse &&
           FcPatternGetCharSet(font, FC_CHARSET, 0, &has) == FcResultMatch &&
           std::ranges::all_of(characters, [has](char32_t each) { return FcCharSetHasChar(has, each) == FcTrue; });
}

} // namespace

std::optional<FontFile> systemFontWith(std::u32string_view characters, Typeface face, Presentation presentation) {
    static std::array<SortedFonts, descriptions.size()> sorted;
    const std::size_t row = presentation == Presentation::Emoji ? sorted.size() - 1 : static_cast<std::size_t>(face);
    if (!sorted[row]) sorted[row] = fontsNearestTo(descriptions[row]);
    for (const FcPattern* font : std::span(sorted[row]->fonts, sorted[row]->nfont)) {
        FcChar8* path = nullptr;
        if (!canDraw(font, characters) || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) continue;
        FontFile file{reinterpret_cast<const char*>(path)};
        FcPatternGetInteger(font, FC_INDEX, 0, &file.index);
        return file;
    }
    return std::nullopt;
}

} // namespace stockade
