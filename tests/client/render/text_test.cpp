#include "client/render/text/typesetter.hpp"
#include "tests/support/systems.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stockade {
namespace {

/// These need the Noto fonts, which `./run test` installs.
class Text : public testing::Test {
protected:
    ShapedLine shape(std::string_view text, Typeface face = Typeface::Plain) { return typesetter.shape(text, face); }

    std::vector<std::size_t> clustersOf(std::string_view text) {
        std::vector<std::size_t> clusters;
        for (const ShapedGlyph& glyph : shape(text).glyphs) clusters.push_back(glyph.cluster);
        return clusters;
    }

    Typesetter typesetter;
};

TEST_F(Text, NoLivingScriptHasAMissingGlyph) {
    for (const char* name :
         {"Åsa Nguyễn", "Ольга",  "Σοφία",  "Արամ",  "ნინო",   "דניאל", "فاطمة",      "ٹیپو ہے", "ދިވެހި",
          "王小明",     "さくら", "김민준", "สมชาย", "ສົມ",     "សុខា",   "ကျော်",       "བཀྲ་ཤིས",   "प्रिया",
          "অর্ণব",       "ਸਿੰਘ",    "ધ્રુવ",    "ଓଡ଼ିଆ",   "முருகன்", "శ్రీను",  "ಕನ್ನಡ",       "മലയാളം",  "සිංහල",
          "ሰላም",        "ᏣᎳᎩ",    "ᐃᓄᒃ",    "ⵜⴰⵎⴰ",  "ߒߞߏ",    "ᠮᠣᠩ",   "👩‍🚀"}) {
        if (underWine() && name == std::string_view("👩‍🚀")) continue; // See AJoinedEmojiIsOnePictureInColour.
        for (const Typeface face : {Typeface::Plain, Typeface::Bold, Typeface::Title}) {
            EXPECT_EQ(std::ranges::count(shape(name, face).glyphs, 0U, &ShapedGlyph::number), 0) << name;
            EXPECT_FALSE(typesetter.set(name, face, 16).empty()) << name;
        }
    }
}

TEST_F(Text, HebrewRunsBackwardInsideASentenceThatDoesNot) {
    EXPECT_EQ(clustersOf("\u05D3\u05DF won"), (std::vector<std::size_t>{2, 0, 4, 5, 6, 7}));
    EXPECT_EQ(clustersOf("\u05D3\u05DF!"), (std::vector<std::size_t>{4, 2, 0}));
    // Digits keep their own order inside it.
    EXPECT_EQ(clustersOf("\u05D3 12 \u05DF"), (std::vector<std::size_t>{6, 5, 3, 4, 2, 0}));
}

TEST_F(Text, ArabicJoinsInOneFont) {
    EXPECT_NE(shape("\u0633\u0645").glyphs.at(1).number, shape("\u0633").glyphs.at(0).number);
    EXPECT_EQ(shape("\u0644\u0627").glyphs.size(), 1U); // Lam and alef make a ligature.
    const ShapedLine urdu = shape("بڑے");
    EXPECT_EQ(std::ranges::count(urdu.glyphs, urdu.glyphs.at(0).font, &ShapedGlyph::font), std::ssize(urdu.glyphs));
}

TEST_F(Text, AHindiVowelStandsBeforeItsConsonant) {
    const ShapedLine syllable = shape("कि");
    ASSERT_EQ(syllable.glyphs.size(), 2U);
    EXPECT_EQ(syllable.glyphs[1].number, shape("क").glyphs.at(0).number);
}

TEST_F(Text, AJoinedEmojiIsOnePictureInColour) {
    SKIP_UNDER_WINE("emoji among its DirectWrite fonts");
    const std::span<const PlacedGlyph> glyphs = typesetter.set("👩‍🚀", Typeface::Plain, 20);
    ASSERT_EQ(glyphs.size(), 1U);
    EXPECT_TRUE(glyphs[0].coloured);
    EXPECT_NEAR(glyphs[0].pixels.max.x - glyphs[0].pixels.min.x, 24, 3);
}

TEST_F(Text, TheCaretFollowsTheDirectionOfWriting) {
    const ShapedLine latin = shape("fit");
    EXPECT_EQ(latin.caretAt(0), 0);
    EXPECT_GT(latin.caretAt(1), 0);
    EXPECT_LT(latin.caretAt(1), latin.caretAt(2));
    EXPECT_FLOAT_EQ(latin.caretAt(3), latin.width);
    const ShapedLine hebrew = shape("\u05D3\u05DF");
    EXPECT_FLOAT_EQ(hebrew.caretAt(0), hebrew.width);
    EXPECT_EQ(hebrew.caretAt(4), 0);
    EXPECT_EQ(shape("").caretAt(0), 0);
}

TEST_F(Text, BadBytesAndUnknownCharactersTakeRoom) {
    EXPECT_EQ(shape("a\xFF\xC3").glyphs.size(), 3U);
    EXPECT_EQ(shape("\U000E0FFF\U0003FFFD").glyphs.back().number, 0U);
}

TEST_F(Text, AFullAtlasStartsAgain) {
    int size = Typesetter::maxSize;
    while (size > 100 && typesetter.set("ABCDEFGHKMNOQRUW", Typeface::Bold, size).size() == 16) --size;
    ASSERT_GT(size, 100);
    typesetter.makeRoom();
    EXPECT_EQ(typesetter.set("ABCDEFGHKMNOQRUW", Typeface::Bold, size).size(), 16U);
}

} // namespace
} // namespace stockade
