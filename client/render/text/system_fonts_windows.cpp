#include "client/render/text/system_fonts.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

// Last, since they define macros with everyday names.
#include <dwrite.h>
#include <wrl/client.h>

namespace stockade {
namespace {

using Microsoft::WRL::ComPtr;

/// The fonts that Windows itself uses for each script. All other installed fonts are tried after them.
constexpr std::array preferredFamilies{L"DejaVu Sans",    L"Segoe UI",      L"Microsoft YaHei UI",
                                       L"Yu Gothic UI",   L"Malgun Gothic", L"Microsoft JhengHei UI",
                                       L"Nirmala UI",     L"Leelawadee UI", L"Myanmar Text",
                                       L"Ebrima",         L"Gadugi",        L"Microsoft Himalaya",
                                       L"Segoe UI Symbol"};

ComPtr<IDWriteFontCollection> installedFonts() {
    ComPtr<IDWriteFactory> factory;
    ComPtr<IDWriteFontCollection> fonts;
    if (SUCCEEDED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                      reinterpret_cast<IUnknown**>(factory.GetAddressOf())))) {
        factory->GetSystemFontCollection(&fonts, FALSE);
    }
    return fonts;
}

std::vector<UINT32> familiesToTry(IDWriteFontCollection& fonts, Typeface face, Presentation presentation) {
    std::vector<const wchar_t*> names(preferredFamilies.begin(), preferredFamilies.end());
    if (face == Typeface::Title) names.insert(names.begin(), {L"DejaVu Serif", L"Georgia"});
    if (presentation == Presentation::Emoji) names.insert(names.begin(), L"Segoe UI Emoji");
    std::vector<UINT32> families;
    for (const wchar_t* name : names) {
        UINT32 family = 0;
        BOOL found = FALSE;
        if (SUCCEEDED(fonts.FindFamilyName(name, &family, &found)) && found) families.push_back(family);
    }
    for (UINT32 family = 0; family < fonts.GetFontFamilyCount(); ++family) families.push_back(family);
    return families;
}

std::optional<FontFile> fileOf(IDWriteFont& font) {
    ComPtr<IDWriteFontFace> face;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local;
    UINT32 files = 1;
    const void* key = nullptr;
    UINT32 keySize = 0;
    UINT32 length = 0;
    if (FAILED(font.CreateFontFace(&face)) || FAILED(face->GetFiles(&files, &file)) ||
        FAILED(file->GetReferenceKey(&key, &keySize)) || FAILED(file->GetLoader(&loader)) ||
        FAILED(loader.As(&local)) || FAILED(local->GetFilePathLengthFromKey(key, keySize, &length))) {
        return std::nullopt;
    }
    std::wstring path(length, L'\0');
    if (FAILED(local->GetFilePathFromKey(key, keySize, path.data(), length + 1))) return std::nullopt;
    return FontFile{path, static_cast<int>(face->GetIndex())};
}

} // namespace

std::optional<FontFile> systemFontWith(std::u32string_view characters, Typeface face, Presentation presentation) {
    static const ComPtr<IDWriteFontCollection> fonts = installedFonts();
    if (!fonts) return std::nullopt;
    const DWRITE_FONT_WEIGHT weight = face == Typeface::Plain ? DWRITE_FONT_WEIGHT_NORMAL : DWRITE_FONT_WEIGHT_BOLD;
    for (const UINT32 number : familiesToTry(*fonts.Get(), face, presentation)) {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteFont> font;
        if (FAILED(fonts->GetFontFamily(number, &family)) ||
            FAILED(family->GetFirstMatchingFont(weight, DWRITE_FONT_STRETCH_NORMAL, DWRITE_FONT_STYLE_NORMAL, &font))) {
            continue;
        }
        const auto has = [&](char32_t character) {
            BOOL found = FALSE;
            return SUCCEEDED(font->HasCharacter(character, &found)) && found;
        };
        if (!std::ranges::all_of(characters, has)) continue;
        if (std::optional<FontFile> file = fileOf(*font.Get())) return file;
    }
    return std::nullopt;
}

} // namespace stockade
