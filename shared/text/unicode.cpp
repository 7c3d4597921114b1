#include "shared/text/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uniset.h>

#include <stdexcept>

namespace stockade {
namespace {

icu::UnicodeString normalized(const icu::UnicodeString& text, const icu::Normalizer2* (*form)(UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normalizer = form(status);
    checkIcu(status);
    icu::UnicodeString result = normalizer->normalize(text, status);
    checkIcu(status);
    return result;
}

icu::UnicodeSet setOf(const char16_t* pattern) {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeSet set(pattern, status);
    checkIcu(status);
    set.freeze();
    return set;
}

} // namespace

void checkIcu(UErrorCode status) {
    if (status > U_ZERO_ERROR) throw std::runtime_error(std::string("ICU has failed with ") + u_errorName(status));
}

icu::UnicodeString decodeUtf8(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
}

std::string utf8Of(const icu::UnicodeString& text) {
    std::string bytes;
    text.toUTF8String(bytes);
    return bytes;
}

icu::UnicodeString inNfc(const icu::UnicodeString& text) { return normalized(text, icu::Normalizer2::getNFCInstance); }

icu::UnicodeString caseless(const icu::UnicodeString& text) {
    return normalized(text, icu::Normalizer2::getNFKCCasefoldInstance);
}

std::string_view trimmed(std::string_view text, Trim what) {
    static const icu::UnicodeSet space = setOf(u"[:White_Space:]");
    static const icu::UnicodeSet blank = setOf(u"[[:White_Space:][:Default_Ignorable_Code_Point:]]");
    if (text.empty()) return text;
    const icu::UnicodeSet& unwanted = what == Trim::Space ? space : blank;
    text.remove_prefix(unwanted.spanUTF8(text.data(), static_cast<int>(text.size()), USET_SPAN_CONTAINED));
    return text.substr(0, unwanted.spanBackUTF8(text.data(), static_cast<int>(text.size()), USET_SPAN_CONTAINED));
}

} // namespace stockade
