#include "shared/text/graphemes.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(Graphemes, AreCrossedWholeInBothDirections) {
    const std::vector<std::string> graphemes{"a",   "b",  "e\u0301", "👩‍🚀", "🇸🇪",   "🇫🇮",
                                             "प्रि", "น้ำ", "ကျော်",    "한",          "\xFF", "z"};
    std::string text;
    for (const std::string& grapheme : graphemes) text += grapheme;
    EXPECT_EQ(graphemesIn(text), graphemes.size());
    std::size_t start = 0;
    for (const std::string& grapheme : graphemes) {
        EXPECT_EQ(graphemeAfter(text, start), start + grapheme.size()) << grapheme;
        EXPECT_EQ(graphemeBefore(text, start + grapheme.size()), start) << grapheme;
        start += grapheme.size();
    }
    EXPECT_EQ(graphemeAfter(text, text.size()), text.size());
    EXPECT_EQ(graphemeBefore(text, 0), 0U);
    EXPECT_EQ(graphemesIn(""), 0U);
}

TEST(Graphemes, AreFoundFromAnOffsetInsideOne) {
    const std::string_view text = "a👩‍🚀b";
    for (std::size_t inside = 2; inside < text.size() - 1; ++inside) {
        EXPECT_EQ(graphemeBefore(text, inside), 1U) << inside;
        EXPECT_EQ(graphemeAfter(text, inside), text.size() - 1) << inside;
    }
}

} // namespace
} // namespace stockade
