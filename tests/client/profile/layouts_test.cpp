#include "client/profile/files/profile_files.hpp"
#include "shared/os/files.hpp"
#include "tests/support/test_files.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

/// From what the keys type, in the order of keyNames.
KeyboardLayout layoutOf(std::u32string_view plain, std::u32string_view shifted = {}) {
    KeyboardLayout layout{};
    for (std::size_t row = 0; row < plain.size(); ++row) layout[row].plain = plain[row];
    for (std::size_t row = 0; row < shifted.size(); ++row) layout[row].shifted = shifted[row];
    return layout;
}

const KeyboardLayout french = layoutOf(U"&é\"'(-è_çà)=azertyuiop^$qsdfghjklmùwxcvbn,;:!", U"1234567890°+AZERTY");
const KeyboardLayout russian = layoutOf(U"1234567890-=йцукенгшщзхъфывапролджэячсмитьбю.");

Preferences settingsOf(std::string_view file, const KeyboardLayout& layout) {
    const Parsed<Preferences> read = parsePreferences(readFile(fixture(file), 1 << 20), "file", layout);
    EXPECT_EQ(read.faults, std::vector<std::string>{});
    return read.content;
}

TEST(Layouts, KeysShowWhatIsPrintedOnThem) {
    EXPECT_EQ(KeyLabels{}.labelOf("W"_key), "W");
    EXPECT_EQ(KeyLabels{french}.labelOf("W"_key), "Z");
    EXPECT_EQ(KeyLabels{french}.labelOf("4"_key), "4");
    EXPECT_EQ(KeyLabels{french}.labelOf("M"_key), ",");
    EXPECT_EQ(KeyLabels{russian}.labelOf("W"_key), "Ц");
    EXPECT_EQ(KeyLabels{russian}.labelOf("Space"_key), "Space");
    EXPECT_EQ(KeyLabels{layoutOf(U"iı", U"İI")}.labelOf("1"_key), "İ");
}

TEST(Layouts, TheFirstVersionsKeysStayUnderTheSameFingers) {
    Bindings expected;
    expected.bind(Action::Map, 0, ";"_key);  // Where the French M is.
    expected.bind(Action::Ping, 0, "Z"_key); // And W.
    expected.bind(Action::Dash, 1, "4"_key); // The first version called it by its apostrophe.
    const Preferences migrated = settingsOf("profile/v1/settings_azerty.toml", french);
    EXPECT_EQ(migrated.bindings, expected);
    EXPECT_EQ(parsePreferences(toToml(migrated), "file", french).content, migrated);
    EXPECT_EQ(parsePreferences(toToml(migrated), "file", russian).content, migrated);
}

TEST(Layouts, KeysThatAFirstVersionLeftOutKeepTheDefaultsOfThatVersion) {
    const Bindings bindings = parsePreferences("keys.journal = [',']", "file", french).content.bindings;
    EXPECT_EQ(bindings.actionOf("W"_key), Action::Up);
    EXPECT_EQ(bindings.actionOf(";"_key), Action::Map);
    EXPECT_EQ(bindings.actionOf("M"_key), Action::Journal);
}

TEST(Layouts, LettersThatALayoutLacksAreTakenForPositions) {
    EXPECT_EQ(settingsOf("profile/v1/settings.toml", russian), settingsOf("profile/v1/settings.toml", {}));
}

TEST(Layouts, TheSecondVersionNamesPositions) {
    Preferences expected{.windowSize = Resolution{1100, 700}};
    expected.bindings.bind(Action::Map, 0, "102nd"_key);
    expected.bindings.bind(Action::Ping, 0, "Z"_key);
    expected.bindings.bind(Action::Chat, gamepadSlot, Key::None);
    EXPECT_EQ(settingsOf("profile/v2/settings.toml", french), expected);
    EXPECT_EQ(parsePreferences(toToml(expected), "file").content, expected);
}

} // namespace
} // namespace stockade
