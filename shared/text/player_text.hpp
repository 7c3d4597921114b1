#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

struct TextLimit {
    std::size_t characters = 0; ///< As a reader counts them: a letter with its marks is one, and so is an emoji.
    std::size_t bytes = 0;
};
inline constexpr TextLimit nameLimit{.characters = 24, .bytes = 96};
inline constexpr TextLimit chatLimit{.characters = 200, .bytes = 600};

/// Any bytes as one line that is safe to show: valid UTF-8 in NFC, with single spaces between words, cut to the limit
/// between graphemes. Control and private characters and towers of accents are dropped, and so are invisible
/// characters where no script or emoji needs them. Clean text comes back unchanged.
[[nodiscard]] std::string cleanText(std::string_view text, TextLimit limit);

/// Never empty: a name with nothing left of it is "Player".
[[nodiscard]] std::string cleanName(std::string_view name);
/// Empty if there is nothing to say.
[[nodiscard]] inline std::string cleanChat(std::string_view text) { return cleanText(text, chatLimit); }

/// A key for comparing names. Names that differ only in letter case, or in forms such as full width, share it.
[[nodiscard]] std::string foldName(std::string_view name);
/// The clean name, or else the first of "name 2", "name 3"... that is not, and does not look like, one of `taken`.
[[nodiscard]] std::string uniqueName(std::string_view wanted, const std::vector<std::string>& taken);

} // namespace stockade
