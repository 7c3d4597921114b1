#pragma once

#include <unicode/unistr.h>

namespace stockade {

/// The text without control, private and invisible characters, and with a plain space for each kind of white space.
/// An invisible character stays where a script or an emoji needs it.
[[nodiscard]] icu::UnicodeString withoutInvisibles(const icu::UnicodeString& text);

/// An accent, a vowel sign or the like, which belongs to the letter before it.
[[nodiscard]] bool isMark(UChar32 point);

} // namespace stockade
