#include "shared/math/random.hpp"
#include "shared/text/player_text.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

std::string repeated(std::string_view text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

const std::string astronaut = "\U0001F469\u200D\U0001F680";
const std::string scottishFlag = "\U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F";

std::string nameBeside(std::string_view wanted, const std::vector<std::string>& others) {
    TakenNames taken;
    for (const std::string& name : others) taken.add(name);
    return uniqueName(wanted, [&](std::string_view name) { return taken.clashWith(name); });
}

TEST(PlayerText, KeepsWhatPeopleAreCalled) {
    for (const char* name : {"Ada", "Zo\u00EB O'Neil", "\u674E\u767D", "\u0928\u092E\u0938\u094D\u0924\u0947",
                             "Nguy\u1EC5n", "\U0001F3F0 keep", "Robert'); DROP--"}) {
        EXPECT_EQ(cleanName(name), name);
    }
}

TEST(PlayerText, DropsWhatCannotBeSeenOrTrusted) {
    EXPECT_EQ(cleanName("Zoe\u200B\u0308"), "Zo\u00EB");
    EXPECT_EQ(cleanName("  a \t\r\n\u00A0\u2028 b  "), "a b");
    EXPECT_EQ(cleanName("a\x1B\x7F\u009B\u202E\u202C\uFEFF\u00AD\uFE0F\uE000\U000E0041z"), "az");
    EXPECT_EQ(cleanName(std::string_view("a\0b", 3)), "ab");
    EXPECT_EQ(cleanName("Jos\xE9"), "Jos\uFFFD");
    EXPECT_EQ(cleanName("\u0301x\u0301\u0301\u0301\u0301\u0301"), "x\u0301\u0301\u0301\u0301");
    for (const char* blank : {"", " ", "\u3164", "\u2800", "\u200D"}) EXPECT_EQ(cleanName(blank), "Player");
    EXPECT_EQ(cleanChat("\n\u200B"), "");
}

TEST(PlayerText, IsCutBetweenCharacters) {
    EXPECT_EQ(cleanName(std::string(1'000'000, 'a')), std::string(nameLimit.characters, 'a'));
    EXPECT_EQ(cleanText("a\u00E9\u00E9", {10, 4}), "a\u00E9");
    EXPECT_EQ(cleanText("ab cd", {3, 10}), "ab");
}

TEST(PlayerText, NamesAreMadeUniqueWithinTheLimit) {
    std::vector<std::string> taken;
    const auto claim = [&](std::string_view wanted) {
        const std::string name = nameBeside(wanted, taken);
        taken.push_back(name);
        return name;
    };
    EXPECT_EQ(claim("Ada"), "Ada");
    EXPECT_EQ(claim("ADA\u200B"), "ADA 2");
    EXPECT_EQ(claim("\uFF21da"), "\uFF21da 3");
    EXPECT_EQ(claim(std::string(30, 'x')), std::string(24, 'x'));
    EXPECT_EQ(claim(std::string(30, 'x')), std::string(22, 'x') + " 2");
}

TEST(PlayerText, KeepsTheSpellingOfEachScript) {
    const std::vector<std::pair<const char*, const char*>> words{
        {"Burmese", "\u1000\u103B\u1031\u102C\u103A"},
        {"Burmese medials", "\u1019\u103C\u103D\u103E\u102D\u102F\u1037"},
        {"Khamti", "\u1000\uFE00\u1031\uFE00"},
        {"Tibetan", "\u0F56\u0F66\u0F92\u0FB2\u0F74\u0F56\u0F66"},
        {"Tibetan stack", "\u0F67\u0F90\u0FB5\u0FA8\u0FB3\u0FBA\u0FBC\u0FBB\u0F82"},
        {"Khmer words", "\u1781\u17D2\u1789\u17BB\u17C6\u200B\u179F\u17D2\u179A\u17B8"},
        {"Khmer shifter", "\u1794\u200C\u17CA\u17B7"},
        {"Thai", "\u0E19\u0E49\u0E33\u200B\u0E17\u0E35\u0E48"},
        {"Persian", "\u0645\u06CC\u200C\u062E\u0648\u0627\u0647\u0645"},
        {"Persian abbreviation", "\u0647\u200D.\u0634"},
        {"Arabic verse number", "\u06DD\u0661\u0662"},
        {"Hindi", "\u0915\u094D\u200C\u0937"},
        {"Marathi", "\u0926\u0930\u094D\u200D\u092F\u093E"},
        {"Bengali", "\u09B0\u200D\u09CD\u09AF\u09BE\u09AC"},
        {"Sinhala", "\u0DC1\u0DCA\u200D\u0DBB\u0DD3"},
        {"Malayalam", "\u0D05\u0D35\u0D28\u0D4D\u200D \u0D06\u0D23\u0D4D\u200C"},
        {"Mongolian", "\u182D\u180B\u1820\u1837\u180E\u1820\u202F\u1836\u1822\u1828"},
        {"Hebrew", "\u05E9\u05B8\u05BC\u05C1\u0591"},
        {"Japanese", "\u845B\U000E0100\u57CE"},
        {"Garay, which is newer than some tables", "\U00010D50\U00010D71"}};
    for (const auto& [script, word] : words) {
        EXPECT_EQ(cleanName(word), word) << script;
        EXPECT_EQ(cleanChat(word), word) << script;
    }
}

TEST(PlayerText, KeepsEmojiWhole) {
    for (const std::string& emoji : std::vector<std::string>{
             astronaut, scottishFlag, "\U0001F469\U0001F3FD\u200D\U0001F680", "\u2764\uFE0F\u200D\U0001F525",
             "\U0001F3F4\u200D\u2620\uFE0F", "\u263A\uFE0E", "1\uFE0F\u20E3", "\U0001F1FA\U0001F1E6"}) {
        EXPECT_EQ(cleanName(emoji), emoji);
    }
}

TEST(PlayerText, DropsJoinersSelectorsAndTagsThatDoNothing) {
    EXPECT_EQ(cleanChat("a\u200Db\u200Cc\u200Bd\u180Be\uFE00f\U000E0100g\u034Fh1\uFE0F"), "abcdefgh1");
    EXPECT_EQ(cleanChat("\u2067\u0645\u200C\u200C\u200F \u200C\u0645\u2069"), "\u0645 \u0645");
    EXPECT_EQ(cleanChat("\u2764\uFE0F\uFE0F\uFE01\u200D"), "\u2764\uFE0F");
    EXPECT_EQ(cleanChat("\U0001F3F4" + repeated("\U000E0061", 20) + "\U000E007F"), "\U0001F3F4");
    EXPECT_EQ(cleanChat(scottishFlag + "\U000E0061\U000E007F"), scottishFlag);
}

TEST(PlayerText, NoJoinerOrScriptBuildsATower) {
    EXPECT_EQ(cleanChat("\u0E01" + repeated("\u0E49", 50)), "\u0E01" + repeated("\u0E49", 4));
    EXPECT_EQ(cleanChat("\u0F40" + repeated("\u0F90", 50)), "\u0F40" + repeated("\u0F90", 8));
    EXPECT_EQ(cleanChat("\u0915" + repeated("\u200D\u0301", 50)), "\u0915" + repeated("\u200D\u0301", 4));
}

TEST(PlayerText, IsCutOnlyBetweenWhatAReaderTakesForCharacters) {
    EXPECT_EQ(cleanName(repeated(astronaut, 20)), repeated(astronaut, 8));
    EXPECT_EQ(cleanName(repeated(scottishFlag, 4)), repeated(scottishFlag, 3));
    EXPECT_EQ(cleanText(repeated("\U0001F1FA\U0001F1E6", 2), {10, 12}), "\U0001F1FA\U0001F1E6");
    const std::string burmese = "\u1000\u103B\u1031\u102C\u103A";
    EXPECT_EQ(cleanName(repeated(burmese, 6)), repeated(burmese, 6));
    EXPECT_EQ(cleanText(repeated(burmese, 2), {10, 27}), burmese);
    EXPECT_EQ(cleanText("\u1780\u1781\u17D2\u1789", {10, 9}), "\u1780");
}

TEST(PlayerText, CleanTextStaysAsItIs) {
    const std::vector<std::string> pieces{"a",      " ",      "1",      "\u0301", "\u0323",     "\u200B",    "\u200C",
                                          "\u200D", "\uFE0F", "\u20E3", "\u0645", "\u0915",     "\u094D",    "\u1780",
                                          "\u17D2", "\u1820", "\u180B", "\u180E", "\u202F",     "\u0600",    "\u2764",
                                          "\xFF",   "\u202E", "\u1100", "\u1161", "\U000E0061", scottishFlag};
    Random dice(1);
    for (int round = 0; round < 5000; ++round) {
        std::string text;
        for (int piece = 0; piece < 12; ++piece) text += pieces[dice.below(static_cast<int>(pieces.size()))];
        const std::string clean = cleanText(text, {5, 40});
        ASSERT_LE(clean.size(), 40U);
        ASSERT_EQ(cleanText(clean, {5, 40}), clean);
        const std::string numbered = nameBeside(text, {cleanName(text)});
        ASSERT_EQ(cleanName(numbered), numbered);
    }
}

TEST(PlayerText, ANameThatOnlyLooksLikeAnotherIsTaken) {
    const std::vector<std::pair<std::string, std::string>> pairs{{"Ada", "\u0410d\u0430"},
                                                                 {"Bill", "BiII"},
                                                                 {"Bill", "Bi11"},
                                                                 {"Ian", "lan"},
                                                                 {"Ian", "ian"},
                                                                 {"IAN", "lan"},
                                                                 {"bob", "B0B"},
                                                                 {"bob", "\u0412\u041E\u0412"},
                                                                 {"Tom", "Torn"},
                                                                 {"TOM", "\u03A4\u039F\u039C"},
                                                                 {"\u0645\u06CC\u0645", "\u0645\u06CC\u200C\u0645"},
                                                                 {"\u2764", "\u2764\uFE0F"}};
    for (const auto& [one, other] : pairs) {
        EXPECT_EQ(nameBeside(one, {other}), one + " 2");
        EXPECT_EQ(nameBeside(other, {one}), other + " 2");
    }
    EXPECT_EQ(nameBeside("Ada", {"Ada", "\u0410da 2"}), "Ada 3");
}

TEST(PlayerText, ACrowdWithOneNameIsNumberedInOrderInFewTries) {
    TakenNames taken;
    taken.add("Ada");
    for (int number = 2; number <= 300; ++number) {
        int tries = 0;
        const std::string name =
            uniqueName("Ada", [&](std::string_view tried) { return ++tries, taken.clashWith(tried); });
        ASSERT_EQ(name, "Ada " + std::to_string(number));
        ASSERT_LE(tries, 32);
        taken.add(name);
    }
    EXPECT_FALSE(taken.clashWith("ADA", "Ada")) << "one's own name is no clash";
    taken.remove("Ada 7");
    EXPECT_FALSE(taken.clashWith("ada 7"));
    EXPECT_TRUE(taken.clashWith("ada 8"));
}

TEST(PlayerText, NamesThatDifferToTheEyeAreFree) {
    EXPECT_EQ(nameBeside("Ali", {"All", "Ada"}), "Ali");
    EXPECT_EQ(nameBeside("Zo\u00EB", {"Zoe"}), "Zo\u00EB");
    std::vector<std::string> bots;
    for (int number = 1; number <= 120; ++number) {
        bots.push_back(nameBeside("Bot" + std::to_string(number), bots));
        EXPECT_EQ(bots.back(), "Bot" + std::to_string(number));
    }
}

TEST(PlayerText, FoldingIgnoresCaseButNotLookalikes) {
    EXPECT_EQ(foldName("\uFF21DA"), foldName("ada"));
    EXPECT_NE(foldName("Ian"), foldName("lan"));
}

} // namespace
} // namespace stockade
