#include "client/profile/files/utf8.hpp"

#include <unicode/unistr.h>

namespace stockade {

std::string validUtf8(std::string_view bytes) {
    std::string text;
    return icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
}

} // namespace stockade
