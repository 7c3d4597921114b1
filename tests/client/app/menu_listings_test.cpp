#include "client/app/local_server/local_match.hpp"
#include "client/app/menu/map_catalogue.hpp"
#include "tests/support/test_files.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

namespace stockade {
namespace {

TEST(MapCatalogue, ListsShippedMapsAndThePlayersOwnButNotADamagedOne) {
    const ScratchFolder folder;
    // Files are read from the largest to the smallest, so the player's own map comes last.
    folder.write("damaged.tmx", std::string(1000, '<'));
    const std::filesystem::path own = folder.write("own.tmx", R"(
        <map orientation="orthogonal" width="30" height="20" tilewidth="32" tileheight="32">
        <objectgroup><object type="town_centre" x="176" y="176"/></objectgroup></map>)");
    MapCatalogue catalogue(folder.path());
    const std::vector<ui::MapListing>& maps = catalogue.maps();
    EXPECT_TRUE(maps.empty()) << "the first call must not wait for a map";
    const auto named = [&](std::string_view name) { return std::ranges::find(maps, name, &ui::MapListing::name); };
    while (catalogue.maps().empty() || named("own") == maps.end()) std::this_thread::yield();

    EXPECT_EQ(named("damaged"), maps.end());
    ASSERT_NE(named("greenvale"), maps.end());
    EXPECT_EQ(named("greenvale")->argument, "greenvale");
    EXPECT_TRUE(named("greenvale")->defensible);
    EXPECT_EQ(named("own")->argument, own.string());
    EXPECT_FALSE(named("own")->defensible);
    EXPECT_EQ(named("own")->overview.rows.at(4).substr(3, 5), ".HHH.");
}

TEST(MapCatalogue, OffersEachGeneratedLandAndAnyWithPreviewsOfTheirOwn) {
    const ScratchFolder folder;
    MapCatalogue catalogue(folder.path());
    while (catalogue.maps().empty() || catalogue.maps().back().argument != "generated:marsh") std::this_thread::yield();
    const std::vector<ui::MapListing>& maps = catalogue.maps();
    for (const char* argument : {"generated", "generated:forest", "generated:river", "generated:pass"}) {
        const auto listing = std::ranges::find(maps, argument, &ui::MapListing::argument);
        ASSERT_NE(listing, maps.end()) << argument;
        EXPECT_TRUE(listing->defensible);
        EXPECT_EQ(std::ranges::count(maps, listing->overview, &ui::MapListing::overview), 1);
    }
}

TEST(DescribeSaved, ReadsASaveOfTheFirstVersionAndRefusesADamagedOne) {
    const ScratchFolder folder;
    copy_file(fixture("store/v1_third_night.db"), folder / "stockade.db");
    const std::optional<SavedMatchInfo> saved = describeSaved(folder.path());
    ASSERT_TRUE(saved);
    EXPECT_EQ(saved->choice.mode, Mode::Survival);
    EXPECT_EQ(saved->night, 3);
    EXPECT_FALSE(saved->over);

    const ScratchFolder damaged;
    damaged.write("stockade.db", "no database");
    EXPECT_FALSE(describeSaved(damaged.path()));
}

} // namespace
} // namespace stockade
