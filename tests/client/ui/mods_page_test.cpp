#include "client/profile/files/profile_files.hpp"
#include "client/ui/menus/mod_shelf.hpp"
#include "client/ui/widgets/sprite_names.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gmock/gmock.h>

namespace stockade::ui {
namespace {

using testing::ElementsAre;

class Mods : public testing::Test, public UiHarness {
protected:
    Mods() {
        context.mods = [this](bool lookAgain) -> const ModShelf& {
            looks += lookAgain ? 1 : 0;
            return shelf;
        };
        click("Mods");
    }

    ModShelf shelf{.ownFolder = "own-mods",
                   .mods = {{.folder = "moths-1", .name = "moths", .title = "Moths", .about = "They seek light."},
                            {.folder = "queen", .name = "queen", .title = "The queen", .needs = {"moths"}},
                            {.folder = "torn", .title = "Torn", .fault = "torn/mod.toml:2: api must be 1"}}};
    int looks = 0;
    std::vector<std::string>& on = profile.preferences.mods;
};

TEST_F(Mods, AreSwitchedByKeyboardMouseAndGamepadAndKeptInTheSettings) {
    EXPECT_TRUE(shows("They seek light."));
    tap("Enter");
    EXPECT_THAT(on, ElementsAre("moths-1"));
    EXPECT_EQ(parsePreferences(toToml(profile.preferences), "settings.toml", {}).content.mods, on);
    tap("Pad A");
    EXPECT_TRUE(on.empty());
    click("Moths");
    EXPECT_THAT(on, ElementsAre("moths-1"));
    tap("Pad B");
    EXPECT_TRUE(shows("Mods: 1"));
}

TEST_F(Mods, OneComesOnAfterWhatItNeedsAndGoesOffWithIt) {
    tap("Pad Down,Pad Right");
    EXPECT_THAT(on, ElementsAre("moths-1", "queen"));
    tap("Up,Enter");
    EXPECT_TRUE(on.empty());
}

TEST_F(Mods, ABrokenOneShowsItsFaultAndCanOnlyBeSwitchedOff) {
    tap("Down,Down,Enter");
    EXPECT_TRUE(shows("torn/mod.toml:2"));
    EXPECT_TRUE(on.empty());
    on = {"torn"};
    tap("Enter");
    EXPECT_TRUE(on.empty());
}

TEST_F(Mods, TheFoldersAreReadOnOpeningAndWhenAsked) {
    EXPECT_EQ(looks, 1);
    click("Look again");
    EXPECT_EQ(looks, 2);
    click("Copy the folder");
    EXPECT_EQ(clipboard(), "own-mods");
}

TEST_F(Mods, PlayingThemLeavesTheMapAndTheModeToThem) {
    click("Play them");
    EXPECT_EQ(std::get<PlayRequest>(requests.at(0)).choice, MatchOptions{});
}

TEST_F(Mods, TheirPicturesStandForKindsWeaponsAndCards) {
    const Rules& rules = match.rules;
    const Kind& stalker = rules[rules.kindNamed("stalker").value()];
    const Upgrade& card = rules.upgrades.front();
    const Weapon& weapon = rules.weapons.front();
    EXPECT_EQ(spriteOfKind(canvas, stalker.name, stalker.look), "stalker");
    EXPECT_EQ(iconOf(canvas, card), "icon." + card.icon);
    canvas.modSprites = {"kind:stalker", "weapon:" + weapon.name, "upgrade:" + card.name};
    EXPECT_EQ(spriteOfKind(canvas, stalker.name, stalker.look), canvas.modSprites[0]);
    EXPECT_EQ(iconOf(canvas, weapon), canvas.modSprites[1]);
    EXPECT_EQ(iconOf(canvas, card), canvas.modSprites[2]);
}

} // namespace
} // namespace stockade::ui
