#include "client/render/text/bidirectional_text.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

std::u32string drawn(std::string_view text) {
    const sf::String letters = visualOrder(text);
    return {letters.begin(), letters.end()};
}

TEST(BidirectionalText, TurnsHebrewRoundAndJoinsArabic) {
    EXPECT_EQ(drawn(""), U"");
    EXPECT_EQ(drawn("Åsa Ольга"), U"Åsa Ольга");
    EXPECT_EQ(drawn("\u05D3\u05DF wins."), U"\u05DF\u05D3 wins.");
    // Seen, lam, alef and meem: the middle two make one ligature.
    EXPECT_EQ(drawn("\u0633\u0644\u0627\u0645"), U"\uFEE1\uFEFC\uFEB3");
}

} // namespace
} // namespace stockade
