#include "client/app/menu/mod_catalogue.hpp"
#include "client/profile/saves/saved_mods.hpp"
#include "shared/os/files.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class ModFoldersOnDisk : public testing::Test {
protected:
    void addMod(const std::string& folder, const std::string& name, const std::string& more = "") const {
        writeFile(scratch / folder / "mod.toml", "api = 1\nname = \"" + name + "\"\n" + more);
    }

    ScratchFolder scratch;
    ModCatalogue catalogue{scratch / "shipped", scratch / "own"};
};

TEST_F(ModFoldersOnDisk, AreListedWithTheirFaultsThePlayersOwnFirst) {
    addMod("shipped/base", "base", "title = \"The base\"");
    writeFile(scratch / "shipped/base/rules.toml", "[kinds.hound]\nlike = \"stalker\"");
    addMod("own/addon", "addon", "needs = [\"base\"]");
    writeFile(scratch / "own/addon/rules.toml", "[kinds.pup]\nlike = \"hound\"");
    addMod("own/lonely", "lonely", "needs = [\"absent\"]");
    addMod("own/typo", "typo");
    writeFile(scratch / "own/typo/rules.toml", "\n[kinds.stalker]\nhelth = 3");
    std::ignore = catalogue.shelf(true);
    while (catalogue.shelf(false).reading) std::this_thread::yield();

    const std::vector<ui::ModListing>& mods = catalogue.shelf(false).mods;
    ASSERT_EQ(mods.size(), 4U);
    EXPECT_EQ(mods[0].fault, "");
    EXPECT_THAT(mods[1].fault, HasSubstr("absent"));
    EXPECT_THAT(mods[2].fault, StartsWith("typo/rules.toml:3"));
    EXPECT_EQ(mods[3].title, "The base");
    EXPECT_TRUE(mods[3].shipped && !mods[0].shipped);
}

TEST_F(ModFoldersOnDisk, ThePlayersOwnHidesAShippedOneAndOneThatHasGoneIsLeftOut) {
    for (const char* folder : {"shipped/a", "shipped/b", "own/a"}) addMod(folder, "any");
    EXPECT_THAT(catalogue.foldersOf({"b", "gone", "../shipped", "a"}),
                ElementsAre(scratch / "shipped/b", scratch / "own/a"));
}

TEST_F(ModFoldersOnDisk, ASavedMatchIsGivenThemAgainOnlyIfTheyAreUnchanged) {
    addMod("own/a", "a");
    const std::filesystem::path script = scratch / "own/a/scripts/a.lua";
    writeFile(script, "return {}");
    const SavedMatchInfo match = withMods({}, {scratch / "own/a"});
    EXPECT_EQ(withMods({}, {scratch / "own/./a/"}), match);
    EXPECT_EQ(unchangedModsOf(match).size(), 1U);
    last_write_time(script, last_write_time(script) + std::chrono::seconds(5));
    EXPECT_TRUE(unchangedModsOf(match).empty());
}

} // namespace
} // namespace stockade
