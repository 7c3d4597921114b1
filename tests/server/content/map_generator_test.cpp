#include "server/content/map_export.hpp"
#include "server/content/map_survey.hpp"
#include "server/content/mapgen/fairness.hpp"
#include "server/content/mapgen/map_generator.hpp"
#include "server/content/mapgen/tile_table.hpp"
#include "shared/math/random.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/server/content/map_text.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <set>

namespace stockade::mapgen {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr std::array allLands{Land::Forest, Land::River, Land::Pass, Land::Marsh};

void forEachTile(const Level& level, const std::function<void(Tile)>& visit) {
    Footprint{{}, level.ground.width()}.forEachTile(std::cref(visit));
}

std::uint64_t fingerprintOf(const Level& level) {
    std::uint64_t hash = 0;
    forEachTile(level, [&](Tile tile) { hash = scramble(hash + 1 + rowOf(level.ground.terrain(tile))); });
    for (const LevelObject& object : level.objects) {
        hash = scramble(hash + level.ground.indexOf(tileAt(object.position)) * 32 + object.kind.size());
    }
    return hash;
}

Tile villageOf(const Level& level) {
    return tileAt(std::ranges::find(level.objects, "town_centre", &LevelObject::kind)->position);
}

/// Of the tiles within so many of the village.
float shareOf(const Level& level, Terrain terrain, float radius = 1000) {
    const Vec2 village = pointOf(villageOf(level));
    float all = 0;
    float matching = 0;
    forEachTile(level, [&](Tile tile) {
        if (!within(pointOf(tile), village, radius)) return;
        ++all;
        if (level.ground.terrain(tile) == terrain) ++matching;
    });
    return matching / all;
}

std::ptrdiff_t countOf(const Level& level, std::string_view kind) {
    return std::ranges::count(level.objects, kind, &LevelObject::kind);
}

TEST(MapGenerator, FortySeedsGiveFortyMapsWithNoWarningInEveryLand) {
    std::set<std::uint64_t> maps;
    std::set<std::string> lands;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const LoadedMap map = loadMap("generated", usualRules(), seed);
        EXPECT_THAT(mapWarnings(map, usualRules(), std::nullopt), IsEmpty()) << seed;
        EXPECT_THAT(map.level.name, EndsWith("_" + map.level.land));
        maps.insert(fingerprintOf(map.level));
        lands.insert(map.level.land);
    }
    EXPECT_EQ(maps.size(), 40U);
    EXPECT_THAT(lands, ElementsAre("forest", "marsh", "pass", "river"));
}

// Players pass seeds to each other, so a change to these is never an accident, and no platform may differ.
TEST(MapGenerator, ASeedAlwaysGivesTheSameMap) {
    std::vector<std::uint64_t> maps;
    maps.reserve(4);
    for (std::uint64_t seed = 0; seed < 4; ++seed) maps.push_back(fingerprintOf(generateMap({seed})));
    EXPECT_THAT(maps,
                ElementsAre(9289614903422846505U, 7628897662134523180U, 429601282107040575U, 11790012603132380837U));
    EXPECT_EQ(fingerprintOf(generateMap({3, Land::Marsh})), maps[3]) << "naming the seed's own land changes nothing";
}

TEST(MapGenerator, EveryLandComesInTheSmallestSizeAnOddOneAndTheLargest) {
    for (const Land land : allLands) {
        for (const int side : {minSide, 101, maxSide}) {
            const LoadedMap map{generateMap({UINT64_MAX, land, side})};
            EXPECT_EQ(map.level.ground.width(), side);
            EXPECT_EQ(map.level.ground.height(), side);
            EXPECT_THAT(mapWarnings(map, usualRules(), std::nullopt), IsEmpty()) << map.level.name << side;
        }
    }
}

TEST(MapGenerator, EachLandHasWhatItIsNamedForNearTheVillage) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        SCOPED_TRACE(seed);
        EXPECT_GT(countOf(generateMap({seed, Land::Forest}), "tree"), 2500);
        EXPECT_GT(shareOf(generateMap({seed, Land::River}), Terrain::Water, 17), 0.02F);
        EXPECT_GT(shareOf(generateMap({seed, Land::Pass}), Terrain::Rock), 0.4F);
        EXPECT_GT(shareOf(generateMap({seed, Land::Marsh}), Terrain::Water), 0.2F);
    }
}

TEST(MapGenerator, IsAskedForByNameInAnyCase) {
    EXPECT_EQ(loadMap("Generated:RIVER").level.land, "river");
    EXPECT_THAT([] { return loadMap("generated:moon"); },
                ThrowsMessage<BadInput>(HasSubstr("\"moon\"; the lands are: forest, river, pass, marsh")));
    EXPECT_THROW(std::ignore = loadMap("generated:"), BadInput);
    EXPECT_FALSE(namesGeneratedMap("generated.tmx"));
    EXPECT_FALSE(namesGeneratedMap("maps/generated"));
}

TEST(MapExport, ReadsBackAsTheSameLevelWithNoOtherFile) {
    const ScratchFolder folder;
    for (const Land land : allLands) {
        const Level level = generateMap({7, land});
        const LoadedMap read = loadMap(folder.write("alone.tmx", exportTmx(level, usualRules())).string());
        EXPECT_THAT(read.warnings, IsEmpty());
        EXPECT_EQ(fingerprintOf(read.level), fingerprintOf(level));
        EXPECT_TRUE(read.level.objects == level.objects);
        EXPECT_EQ(read.level.mode, Mode::Survival);
        EXPECT_EQ(read.level.land, level.land);
    }
}

TEST(MapLand, IsAPropertyOfTheMapAndAnUnknownOneIsWarnedOf) {
    const auto withLand = [](const std::string& land) {
        return readTiled(xmlMap(1, 1, "<properties><property name='Land' value='" + land + "'/></properties>"));
    };
    EXPECT_EQ(withLand("Marsh").level.land, "marsh");
    EXPECT_EQ(withLand("moon").level.land, "");
    EXPECT_THAT(withLand("moon").warnings, ElementsAre(HasSubstr("land is \"moon\"")));
    EXPECT_EQ(loadMap("greenvale").level.land, "");
}

/// Spoils a fair map in one way at a time.
class Fairness : public testing::Test {
protected:
    /// On the tiles that are from `least` to `most` from a place. Trees there go.
    void paintRing(Tile middle, float least, float most, Terrain terrain) {
        const auto inRing = [&](Tile tile) {
            return within(pointOf(tile), pointOf(middle), most) && !within(pointOf(tile), pointOf(middle), least);
        };
        forEachTile(level, [&](Tile tile) {
            if (inRing(tile)) level.ground.setTerrain(tile, terrain);
        });
        std::erase_if(level.objects, [&](const LevelObject& object) {
            return object.kind == "tree" && inRing(tileAt(object.position));
        });
    }
    LevelObject& lair() { return *std::ranges::find(level.objects, "lair", &LevelObject::kind); }

    Level level = generateMap({1, Land::Forest});
    Tile village = villageOf(level);
};

TEST_F(Fairness, NeedsRoomForWalls) {
    EXPECT_EQ(unfairness(level), "");
    level.ground.setTerrain(village + Tile{8, 8}, Terrain::Water);
    EXPECT_THAT(unfairness(level), HasSubstr("ring of walls"));
}

TEST_F(Fairness, NeedsAWayThreeTilesWideFromEachLair) {
    const Tile den = tileAt(lair().position);
    paintRing(den, 3, 5, Terrain::Water);
    for (int along = -5; along <= 5; ++along) {
        for (const Tile gap : {Tile{along, 0}, Tile{along, 1}, Tile{0, along}, Tile{1, along}}) {
            level.ground.setTerrain(den + gap, Terrain::Grass);
        }
    }
    EXPECT_THAT(unfairness(level), HasSubstr("no wide way"));
}

TEST_F(Fairness, NeedsFourLairsThatAreAllFarAway) {
    lair().position = centreOf(village + Tile{0, 8});
    EXPECT_THAT(unfairness(level), HasSubstr("too near"));
    while (countOf(level, "lair") > 3) lair().kind = "tree";
    std::erase_if(level.objects, [](const LevelObject& object) { return object.kind == "tree"; });
    EXPECT_THAT(unfairness(level), HasSubstr("too few lairs"));
}

TEST_F(Fairness, NeedsWood) {
    std::erase_if(level.objects, [&](const LevelObject& object) {
        return object.kind == "tree" && within(object.position, centreOf(village), 35 * tileSize);
    });
    EXPECT_THAT(unfairness(level), HasSubstr("wood"));
}

TEST_F(Fairness, NeedsRockForAQuarry) {
    forEachTile(level, [&](Tile tile) {
        if (level.ground.terrain(tile) == Terrain::Rock) level.ground.setTerrain(tile, Terrain::Water);
    });
    EXPECT_THAT(unfairness(level), HasSubstr("quarry"));
}

TEST_F(Fairness, NeedsClearingsForErrands) {
    forEachTile(level, [&](Tile tile) {
        const bool sown = tile.x % 5 == 0 && tile.y % 5 == 0 && level.ground.terrain(tile) == Terrain::Grass;
        const float away = distance(pointOf(tile), pointOf(village));
        if (sown && away > 18 && away < 40) level.objects.push_back({"tree", centreOf(tile)});
    });
    EXPECT_THAT(unfairness(level), HasSubstr("errands"));
}

} // namespace
} // namespace stockade::mapgen
