#include "shared/net/player_text.hpp"

#include "shared/net/octets.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <unordered_set>

namespace stockade {
namespace {

using CodePoint = utf8proc_int32_t;

/// Sorting accents takes quadratic time, so no more than this is looked at.
constexpr std::size_t maxUncleanBytes = 2048;
constexpr int maxMarksInARow = 3;

enum class Ink { None, Space, Mark, Letter };

Ink inkOf(CodePoint point) {
    constexpr CodePoint blankBraille = 0x2800;
    if (point == '\t' || point == '\n' || point == '\r' || point == blankBraille) return Ink::Space;
    if (utf8proc_get_property(point)->ignorable != 0) return Ink::None;
    switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return Ink::Space;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CS: return Ink::None;
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_MN: return Ink::Mark;
    default: return Ink::Letter;
    }
}

/// A byte that is not UTF-8 reads as the replacement character.
std::vector<CodePoint> codePointsOf(std::string_view text) {
    std::vector<CodePoint> points;
    for (ByteView rest = octetsOf(text); !rest.empty();) {
        CodePoint point = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(rest.data(), std::ssize(rest), &point);
        points.push_back(length > 0 ? point : 0xFFFD);
        rest = rest.subspan(length > 0 ? length : 1);
    }
    return points;
}

std::string utf8Of(CodePoint point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    return {bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data())};
}

std::string mappedText(std::string_view text, int options) {
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t length = utf8proc_map(octetsOf(text).data(), std::ssize(text), &result,
                                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
    return length < 0 ? std::string(text) : std::string(result, result + length);
}

} // namespace

std::string composed(std::string_view text) { return mappedText(text, UTF8PROC_COMPOSE); }

std::string cleanText(std::string_view text, TextLimit limit) {
    // What is invisible goes first, since it may stand between a letter and its accent.
    std::string visible;
    for (const CodePoint point : codePointsOf(text.substr(0, maxUncleanBytes))) {
        if (inkOf(point) != Ink::None) visible += utf8Of(point);
    }

    std::string clean;
    std::size_t characters = 0;
    bool inWord = false;
    int marks = 0;
    for (const CodePoint point : codePointsOf(composed(visible))) {
        const Ink ink = inkOf(point);
        if (ink == Ink::Space) inWord = false;
        marks = ink == Ink::Mark ? marks + 1 : 0;
        if (ink == Ink::Space || (ink == Ink::Mark && (!inWord || marks > maxMarksInARow))) continue;

        const bool spaced = !inWord && !clean.empty();
        const std::string next = (spaced ? " " : "") + utf8Of(point);
        characters += spaced ? 2 : 1;
        if (characters > limit.characters || clean.size() + next.size() > limit.bytes) break;
        clean += next;
        inWord = true;
    }
    return clean;
}

std::string cleanName(std::string_view name) {
    const std::string clean = cleanText(name, nameLimit);
    return clean.empty() ? "Player" : clean;
}

std::string foldName(std::string_view name) {
    return mappedText(cleanText(name, nameLimit), UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
}

std::string uniqueName(std::string_view wanted, const std::vector<std::string>& taken) {
    std::unordered_set<std::string> folded;
    for (const std::string& name : taken) folded.insert(foldName(name));
    const std::string clean = cleanName(wanted);
    std::string name = clean;
    for (int number = 2; folded.contains(foldName(name)); ++number) {
        const std::string suffix = " " + std::to_string(number);
        name = cleanText(clean, {nameLimit.characters - suffix.size(), nameLimit.bytes - suffix.size()}) + suffix;
    }
    return name;
}

} // namespace stockade
