#include "shared/text/graphemes.hpp"

#include "shared/text/invisible_text.hpp"
#include "shared/text/unicode.hpp"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

namespace stockade {
namespace {

std::unique_ptr<icu::BreakIterator> makeGraphemeBreaker() {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::BreakIterator> breaker(
        icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
    checkIcu(status);
    return breaker;
}

/// Two characters of ASCII are never one grapheme, apart from the two that end a line. Most text needs no more.
bool betweenPlainLetters(std::string_view text, std::size_t offset) {
    const auto plain = [](char byte) { return byte >= ' ' && byte < '\x7F'; };
    return plain(text[offset - 1]) && plain(text[offset]);
}

/// Unicode's graphemes end before some Burmese vowels, and inside the stacked consonants of Burmese and Khmer.
bool insideSyllable(UText* text, int offset) {
    return isMark(utext_char32At(text, offset)) ||
           u_getIntPropertyValue(utext_previous32From(text, offset), UCHAR_INDIC_SYLLABIC_CATEGORY) ==
               U_INSC_INVISIBLE_STACKER;
}

enum class Way : std::uint8_t { Forward, Backward };

std::size_t nextBoundary(std::string_view text, std::size_t offset, Way way) {
    // It is not thread_local, since MinGW-w64 frees a thread's variables before it runs their destructors.
    static const std::unique_ptr<icu::BreakIterator> breaker = makeGraphemeBreaker();
    static std::mutex breakerInUse;
    const std::scoped_lock lock(breakerInUse);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUTextPointer letters(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
    breaker->setText(letters.getAlias(), status);
    checkIcu(status);
    // ICU moves an offset inside a character back to its start, which may be the very boundary that is wanted.
    utext_setNativeIndex(letters.getAlias(), static_cast<std::int64_t>(offset));
    if (way == Way::Backward && std::cmp_less(utext_getNativeIndex(letters.getAlias()), offset)) {
        utext_next32(letters.getAlias());
    }
    auto found = static_cast<int>(utext_getNativeIndex(letters.getAlias()));
    do {
        found = way == Way::Forward ? breaker->following(found) : breaker->preceding(found);
    } while (found > 0 && found < std::ssize(text) && insideSyllable(letters.getAlias(), found));
    return static_cast<std::size_t>(std::max(found, 0));
}

} // namespace

std::size_t graphemeAfter(std::string_view text, std::size_t offset) {
    if (text.empty() || offset >= text.size() - 1) return text.size();
    return betweenPlainLetters(text, offset + 1) ? offset + 1 : nextBoundary(text, offset, Way::Forward);
}

std::size_t graphemeBefore(std::string_view text, std::size_t offset) {
    offset = std::min(offset, text.size());
    if (offset <= 1) return 0;
    return betweenPlainLetters(text, offset - 1) ? offset - 1 : nextBoundary(text, offset, Way::Backward);
}

std::size_t graphemesIn(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at = graphemeAfter(text, at)) ++count;
    return count;
}

} // namespace stockade
