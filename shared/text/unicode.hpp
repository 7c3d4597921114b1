// The calls of ICU that several files share.
#pragma once

#include <unicode/unistr.h>

#include <string>
#include <string_view>

namespace stockade {

/// Throws std::runtime_error if a call of ICU has failed, as it does without memory or without its data.
void checkIcu(UErrorCode status);

/// Bytes that are not UTF-8 read as the replacement character.
[[nodiscard]] icu::UnicodeString decodeUtf8(std::string_view text);
[[nodiscard]] std::string utf8Of(const icu::UnicodeString& text);

[[nodiscard]] icu::UnicodeString inNfc(const icu::UnicodeString& text);
/// The text in one letter case, without invisible characters, and with plain letters for forms such as full width.
[[nodiscard]] icu::UnicodeString caseless(const icu::UnicodeString& text);

enum class Trim { Space, SpaceAndInvisible };
/// The text without those characters at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text, Trim what);

} // namespace stockade
