// Cleaning of names and chat.
//
// What one player types is shown to all others and written to logs, so it must not break a line, hide or reorder
// text, or pass for another's name. It must also keep every script and emoji intact. Cleaning is idempotent, so each
// end can clean what it receives without changing what an honest end has sent.
#include "shared/text/player_text.hpp"

#include "shared/text/graphemes.hpp"
#include "shared/text/invisible_text.hpp"
#include "shared/text/unicode.hpp"

#include <unicode/uchar.h>
#include <unicode/uspoof.h>

#include <algorithm>
#include <array>
#include <utility>

namespace stockade {
namespace {

using icu::UnicodeString;

/// Sorting accents takes quadratic time, so no more than this is looked at.
constexpr std::size_t maxUncleanBytes = 2048;
/// The most accents, and the most marks of any kind, on one letter. The first is the limit of UTS 39, and the second
/// leaves room for the tallest stacks of Tibetan.
constexpr int maxAccents = 4;
constexpr int maxMarks = 8;

int syllabicCategoryOf(UChar32 point) { return u_getIntPropertyValue(point, UCHAR_INDIC_SYLLABIC_CATEGORY); }

/// A mark that takes no room in the line, and is not a consonant of its syllable.
bool isAccent(UChar32 mark) {
    const int category = syllabicCategoryOf(mark);
    return u_charType(mark) != U_COMBINING_SPACING_MARK && category != U_INSC_CONSONANT_SUBJOINED &&
           category != U_INSC_CONSONANT_MEDIAL;
}

/// The text with single spaces between words. Marks that follow no letter, or are too many on one, are dropped.
UnicodeString tidied(const UnicodeString& text) {
    UnicodeString tidy;
    bool inWord = false;
    int marks = 0;
    int accents = 0;
    for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
        const UChar32 point = text.char32At(at);
        if (point == ' ') {
            inWord = false;
        } else if (u_hasBinaryProperty(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0) {
            tidy.append(point); // Marks after a joiner are still the same letter's.
        } else if (isMark(point)) {
            if (inWord && ++marks <= maxMarks && (!isAccent(point) || ++accents <= maxAccents)) tidy.append(point);
        } else {
            if (!std::exchange(inWord, true) && tidy.length() > 0) tidy.append(u' ');
            tidy.append(point);
            marks = accents = 0;
        }
    }
    return tidy;
}

/// As many whole graphemes as fit.
UnicodeString cutTo(const UnicodeString& text, TextLimit limit) {
    const std::string bytes = utf8Of(text);
    if (std::cmp_less_equal(text.length(), limit.characters) && bytes.size() <= limit.bytes) return text;
    std::size_t kept = 0;
    for (std::size_t count = 0; count < limit.characters && kept < bytes.size(); ++count) {
        const std::size_t end = graphemeAfter(bytes, kept);
        if (end > limit.bytes) break;
        kept = end;
    }
    return decodeUtf8(std::string_view(bytes).substr(0, kept));
}

/// Texts that look alike have the same skeleton, by the tables of UTS 39.
UnicodeString skeletonOf(const UnicodeString& text) {
    UErrorCode status = U_ZERO_ERROR;
    static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
    UnicodeString skeleton;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, skeleton, &status);
    checkIcu(status);
    return skeleton;
}

/// Two names can be mistaken for each other if they share one of these. Neither order of the steps is enough alone:
/// "Ian" is "ian" only if case goes first, and looks like "lan" only if it goes second.
std::array<std::string, 2> likenessesOf(std::string_view name) {
    const UnicodeString text = decodeUtf8(name);
    return {utf8Of(skeletonOf(caseless(text))), utf8Of(skeletonOf(caseless(skeletonOf(text))))};
}

} // namespace

std::string cleanText(std::string_view text, TextLimit limit) {
    // Dropping one character can strand another, such as a joiner at the cut, so this goes on until nothing changes.
    UnicodeString clean = decodeUtf8(text.substr(0, maxUncleanBytes));
    for (UnicodeString before; clean != before;) {
        before = clean;
        // What is invisible goes first, since it may stand between a letter and its accent.
        clean = cutTo(tidied(inNfc(withoutInvisibles(before))), limit);
    }
    return utf8Of(clean);
}

std::string cleanName(std::string_view name) {
    const std::string clean = cleanText(name, nameLimit);
    return clean.empty() ? "Player" : clean;
}

std::string foldName(std::string_view name) { return utf8Of(caseless(decodeUtf8(cleanText(name, nameLimit)))); }

void TakenNames::add(std::string_view name) {
    for (std::string& likeness : likenessesOf(name)) likenesses_.insert(std::move(likeness));
}

void TakenNames::remove(std::string_view name) {
    for (const std::string& likeness : likenessesOf(name)) likenesses_.extract(likeness);
}

bool TakenNames::clashWith(std::string_view name, std::string_view own) const {
    const auto owned = own.empty() ? std::array<std::string, 2>{} : likenessesOf(own);
    return std::ranges::any_of(likenessesOf(name), [&](const std::string& likeness) {
        return std::cmp_greater(likenesses_.count(likeness), own.empty() ? 0 : std::ranges::count(owned, likeness));
    });
}

std::string uniqueName(std::string_view wanted, const std::function<bool(std::string_view)>& isTaken) {
    constexpr int triedInTurn = 16;
    const std::string clean = cleanName(wanted);
    const auto numbered = [&](int number) {
        const std::string suffix = " " + std::to_string(number);
        const TextLimit room{nameLimit.characters - suffix.size(), nameLimit.bytes - suffix.size()};
        return number == 1 ? clean : cleanName(cleanText(clean, room)) + suffix;
    };
    // If a whole crowd has one name, doubling finds a free number, and bisection then one that follows a taken one.
    int taken = 0;
    int free = 1;
    while (isTaken(numbered(free))) taken = std::exchange(free, free < triedInTurn ? free + 1 : 2 * free);
    while (free - taken > 1) {
        const int middle = (taken + free) / 2;
        (isTaken(numbered(middle)) ? taken : free) = middle;
    }
    return numbered(free);
}

} // namespace stockade
