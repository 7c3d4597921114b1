#include "client/profile/settings/key_labels.hpp"

#include "shared/world/ids.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

namespace stockade {
namespace {

/// From "Pad A" to "Pad RT", for each PadFamily. SDL reports a Switch pad's buttons by their letters, so A is A.
using PadLabels = std::array<std::string_view, "Pad Left"_key - "Pad A"_key>;
constexpr std::array<PadLabels, 7> padLabels{{
    {"A", "B", "X", "Y", "LB", "RB", "Back", "Start", "Guide", "LS", "RS", "LT", "RT"},
    {"A", "B", "X", "Y", "LB", "RB", "View", "Menu", "Xbox", "LS", "RS", "LT", "RT"},
    {"Cross", "Circle", "Square", "Triangle", "L1", "R1", "Select", "Start", "PS", "L3", "R3", "L2", "R2"},
    {"Cross", "Circle", "Square", "Triangle", "L1", "R1", "Share", "Options", "PS", "L3", "R3", "L2", "R2"},
    {"Cross", "Circle", "Square", "Triangle", "L1", "R1", "Create", "Options", "PS", "L3", "R3", "L2", "R2"},
    {"A", "B", "X", "Y", "L", "R", "−", "+", "Home", "LS", "RS", "ZL", "ZR"},
    {"A", "B", "X", "Y", "L1", "R1", "View", "Menu", "Steam", "L3", "R3", "L2", "R2"},
}};

/// A cap shows a letter as a capital, and shows a digit even where that takes Shift, as in France.
UChar32 printedOn(KeyLegend legend) {
    const auto plain = static_cast<UChar32>(legend.plain);
    const auto shifted = static_cast<UChar32>(legend.shifted);
    // The layout knows its own capitals: that of the Turkish i has a dot.
    if ((shifted >= '0' && shifted <= '9') || (u_tolower(shifted) == plain && plain != 0)) return shifted;
    return u_totitle(plain);
}

} // namespace

std::string KeyLabels::labelOf(Key key) const {
    if (key >= "Pad A"_key && key < "Pad Left"_key) return std::string(padLabels.at(rowOf(pad))[key - "Pad A"_key]);
    const UChar32 printed = typesCharacter(key) ? printedOn(layout[rowOf(key)]) : 0;
    if (u_isgraph(printed) == 0) return std::string(nameOf(key));
    std::string label;
    return icu::UnicodeString(printed).toUTF8String(label);
}

} // namespace stockade
