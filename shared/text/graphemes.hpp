#pragma once

#include <cstddef>
#include <string_view>

// A grapheme is what a reader takes for one character: a letter with its marks, a syllable of Hindi, or an emoji.
namespace stockade {

/// The nearest boundary between graphemes after, or before, an offset into UTF-8. They stop at the ends of the text.
[[nodiscard]] std::size_t graphemeAfter(std::string_view text, std::size_t offset);
[[nodiscard]] std::size_t graphemeBefore(std::string_view text, std::size_t offset);

[[nodiscard]] std::size_t graphemesIn(std::string_view text);

} // namespace stockade
