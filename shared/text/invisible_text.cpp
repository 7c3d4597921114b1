// Which invisible characters are part of ordinary text.
//
// Most only hide things or reorder a line, and are dropped. But joiners are part of the spelling of Persian and of the
// Indic scripts, selectors choose the form of a Mongolian letter or an ideograph, and both build emoji. Each is kept
// only beside characters that it can act on, and never twice in a row. The contexts follow UAX 31 and UTS 39 for
// scripts, widened from identifiers to running text, and UTS 51 for emoji.
#include "shared/text/invisible_text.hpp"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

namespace stockade {
namespace {

constexpr UChar32 zeroWidthSpace = 0x200B;
constexpr UChar32 nonJoiner = 0x200C;
constexpr UChar32 joiner = 0x200D;
constexpr UChar32 mongolianVowelSeparator = 0x180E;
constexpr UChar32 narrowNoBreakSpace = 0x202F;
constexpr UChar32 textSelector = 0xFE0E;
constexpr UChar32 emojiSelector = 0xFE0F;
constexpr UChar32 keycap = 0x20E3;
constexpr UChar32 blackFlag = 0x1F3F4;
constexpr UChar32 firstTag = 0xE0000;
constexpr UChar32 cancelTag = 0xE007F;
constexpr UChar32 blankBraille = 0x2800;

/// What stands around an invisible character.
struct Neighbours {
    UChar32 base = ' ';     ///< The last visible character that is not a mark.
    UChar32 previous = ' '; ///< The last character that was kept.
    UChar32 next = ' ';
};

bool has(UChar32 point, UProperty property) { return u_hasBinaryProperty(point, property) != 0; }
bool isIn(UChar32 point, std::uint32_t categories) { return (U_GET_GC_MASK(point) & categories) != 0; }
bool isLetter(UChar32 point) { return isIn(point, U_GC_L_MASK); }
bool isOfScript(UChar32 point, UScriptCode script) { return u_getIntPropertyValue(point, UCHAR_SCRIPT) == script; }
bool isMongolianLetter(UChar32 point) { return isLetter(point) && isOfScript(point, USCRIPT_MONGOLIAN); }
bool isSpace(UChar32 point) {
    return isIn(point, U_GC_Z_MASK) || (point >= '\t' && point <= '\r') || point == blankBraille;
}

/// A character that is newer than ICU's tables counts as visible, unless Unicode has reserved its place for others.
bool isVisible(UChar32 point) {
    if (has(point, UCHAR_PREPENDED_CONCATENATION_MARK)) return true; // Such as the Arabic number sign.
    return !isIn(point, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK | U_GC_CS_MASK) && !isSpace(point) &&
           !has(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) && !has(point, UCHAR_NONCHARACTER_CODE_POINT);
}

/// Thai, Lao, Khmer and Burmese are written without spaces, and mark the ends of words with one of no width.
bool isOfUnspacedScript(UChar32 point) {
    return isVisible(point) && u_getIntPropertyValue(point, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
}

bool joinsEmoji(const Neighbours& around) {
    return (has(around.base, UCHAR_EXTENDED_PICTOGRAPHIC) || has(around.base, UCHAR_EMOJI_MODIFIER)) &&
           around.previous != joiner && has(around.next, UCHAR_EXTENDED_PICTOGRAPHIC);
}

bool shapesLetters(UChar32 point, const Neighbours& around) {
    if (!isLetter(around.base) || around.previous == joiner || around.previous == nonJoiner) return false;
    const bool cursive = u_getIntPropertyValue(around.base, UCHAR_JOINING_TYPE) != U_JT_NON_JOINING;
    if (cursive) return point == joiner || (isVisible(around.next) && isIn(around.next, U_GC_L_MASK | U_GC_M_MASK));
    constexpr int viramaClass = 9;
    const bool indic = u_getIntPropertyValue(around.base, UCHAR_INDIC_SYLLABIC_CATEGORY) != U_INSC_OTHER;
    return indic &&
           (u_getCombiningClass(around.previous) == viramaClass || (isVisible(around.next) && isMark(around.next)));
}

bool selectsForm(UChar32 selector, const Neighbours& around) {
    const UChar32 subject = around.previous;
    if (!isVisible(subject)) return false;
    const bool ascii = subject < 0x80;
    if (selector == textSelector || selector == emojiSelector) {
        return has(subject, UCHAR_EMOJI) && (!ascii || around.next == keycap);
    }
    if (isOfScript(selector, USCRIPT_MONGOLIAN)) return isMongolianLetter(subject);
    if (has(subject, UCHAR_IDEOGRAPHIC)) return true;
    // The rest of the first sixteen selectors also serve these.
    return selector < textSelector && !ascii && (isOfScript(subject, USCRIPT_MYANMAR) || has(subject, UCHAR_MATH));
}

bool isNeeded(UChar32 point, const Neighbours& around) {
    switch (point) {
    case joiner: return joinsEmoji(around) || shapesLetters(point, around);
    case nonJoiner: return shapesLetters(point, around);
    case zeroWidthSpace: return isOfUnspacedScript(around.previous) && isOfUnspacedScript(around.next);
    case mongolianVowelSeparator:
    case narrowNoBreakSpace: // It sets off a Mongolian suffix.
        return isMongolianLetter(around.base) && isMongolianLetter(around.next);
    default: return has(point, UCHAR_VARIATION_SELECTOR) && selectsForm(point, around);
    }
}

/// The end of the tag characters that name a region's flag, such as "gbsct" for Scotland's. `start` if there are none.
int endOfFlagTags(const icu::UnicodeString& text, int start) {
    constexpr int fewestTags = 3;
    constexpr int maxTags = 7;
    for (int at = start, tags = 0; tags <= maxTags; at = text.moveIndex32(at, 1), ++tags) {
        const UChar32 point = text.char32At(at);
        if (point == cancelTag && tags >= fewestTags) return text.moveIndex32(at, 1);
        const UChar32 letter = point - firstTag;
        if ((letter < 'a' || letter > 'z') && (letter < '0' || letter > '9')) break;
    }
    return start;
}

} // namespace

bool isMark(UChar32 point) { return isIn(point, U_GC_M_MASK); }

icu::UnicodeString withoutInvisibles(const icu::UnicodeString& text) {
    icu::UnicodeString kept;
    Neighbours around;
    for (int at = 0; at < text.length();) {
        const UChar32 point = text.char32At(at);
        at = text.moveIndex32(at, 1);
        around.next = at < text.length() ? text.char32At(at) : ' ';
        const bool visible = isVisible(point);
        if (visible || isNeeded(point, around)) {
            kept.append(point);
            around.previous = point;
            if (visible && !isMark(point)) around.base = point;
        } else if (isSpace(point)) {
            kept.append(u' ');
            around = {};
        }
        if (point == blackFlag) {
            const int end = endOfFlagTags(text, at);
            kept.append(text, at, end - at);
            at = end;
        }
    }
    return kept;
}

} // namespace stockade
