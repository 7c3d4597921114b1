#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace stockade {

enum class Typeface : std::uint8_t { Plain, Bold, Title };

struct FontFile {
    std::filesystem::path path;
    int index = 0; ///< Which font of the file, as FreeType counts them.

    friend auto operator<=>(const FontFile&, const FontFile&) = default;
};

enum class Presentation : std::uint8_t { Text, Emoji };

/// The installed font that is nearest to a typeface among those that have all of `characters`. Nothing if none has.
[[nodiscard]] std::optional<FontFile> systemFontWith(std::u32string_view characters, Typeface face,
                                                     Presentation presentation);

} // namespace stockade
