#include "server/content/map_file.hpp"
#include "server/content/map_preview.hpp"
#include "server/content/rules_file.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/server/content/map_text.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>
#include <png.h>

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using testing::ThrowsMessage;

/// Besides terrain: C is the middle of the town centre and M the corner of a sawmill; P, L, T, W, G, S and V are a
/// spawn, lair, tree, wall, gate, stalker and wisp.
Level drawnLevel(const Drawing& rows) {
    const std::map<char, std::string> kinds{{'C', "town_centre"}, {'M', "sawmill"}, {'P', "player_spawn"},
                                            {'L', "lair"},        {'T', "tree"},    {'W', "wall"},
                                            {'G', "gate"},        {'S', "stalker"}, {'V', "wisp"}};
    Level level{.ground = drawnGrid(rows)};
    for (int y = 0; y < level.ground.height(); ++y) {
        for (int x = 0; x < level.ground.width(); ++x) {
            level.ground.setObstacle(Tile{x, y}, Obstacle::None);
            const auto kind = kinds.find(rows[y][x]);
            if (kind == kinds.end()) continue;
            level.objects.push_back({kind->second, kind->first == 'M' ? cornerOf({x + 1, y + 1}) : centreOf({x, y})});
        }
    }
    return level;
}

std::vector<std::string> flawsOf(const Level& level, Mode mode = Mode::Survival) {
    std::vector<std::string> texts;
    for (const MapFlaw& flaw : surveyMap(level, usualRules(), mode).flaws) texts.push_back(flaw.text);
    return texts;
}

TEST(MapSurvey, SaysWhatEachModeLacks) {
    EXPECT_THAT(flawsOf(drawnLevel({"P"}), Mode::Hunt), IsEmpty());
    EXPECT_THAT(flawsOf(drawnLevel({"."})),
                ElementsAre(HasSubstr("no player_spawn"), HasSubstr("no town_centre"), HasSubstr("no lair")));
    EXPECT_THAT(flawsOf(drawnLevel({"CPL"})), testing::Contains(HasSubstr("no town_centre with room to stand")));
    EXPECT_THAT(flawsOf(drawnLevel({"#~"}), Mode::Hunt), testing::Contains(HasSubstr("no free ground")));
}

TEST(MapSurvey, FindsALairWithNoWayToTheVillage) {
    EXPECT_THAT(flawsOf(drawnLevel({"......~...", //
                                    ".C..P.~.L.", //
                                    "......~..."})),
                ElementsAre(StartsWith("lair at (272, 48), tile 8,1, has no way to the village")));
}

TEST(MapSurvey, CountsWallsAsAWayForWaves) {
    EXPECT_THAT(flawsOf(drawnLevel({"......W...", //
                                    ".C..P.W.L.", //
                                    "......W..."})),
                IsEmpty());
}

TEST(MapSurvey, FindsAWayTooNarrowForTheWidestMonster) {
    Rules rules = usualRules();
    rules.kinds.push_back({.name = "ogre", .radius = 47});
    const Level level = drawnLevel({"......#...", //
                                    ".C..P...L.", //
                                    ".........."});
    EXPECT_THAT(surveyMap(level, rules, Mode::Survival).flaws,
                ElementsAre(testing::Field(&MapFlaw::text, HasSubstr("3 tiles wide, as the ogre needs"))));
}

TEST(MapSurvey, FindsASpawnAndASawmillThatAreWalledOff) {
    Drawing rows{"...M.W...", //
                 ".C...W.PT", //
                 ".....W..."};
    EXPECT_THAT(flawsOf(drawnLevel(rows), Mode::Hunt),
                ElementsAre(StartsWith("player_spawn at (240, 48)"), StartsWith("sawmill at (128, 32)")));
    rows[2][5] = 'G';
    EXPECT_THAT(flawsOf(drawnLevel(rows), Mode::Hunt), IsEmpty());
}

TEST(MapSurvey, FindsWhatStandsWhereItCannot) {
    Level level = drawnLevel({"P#~T"});
    level.objects.insert(
        level.objects.end(),
        {{"tree", {70, 3}}, {"stalker", {40, 9}}, {"wisp", {40, 9}}, {"scout", {100, 9}}, {"brute", {-1e7, 9}}});
    EXPECT_THAT(flawsOf(level, Mode::Hunt),
                ElementsAre(AllOf(StartsWith("tree at (80, 16)"), HasSubstr("in water")), HasSubstr("in rock"),
                            HasSubstr("on a tree"), HasSubstr("outside the map")));
}

TEST(MapSurvey, JudgesACreatureByItsWholeBody) {
    Level level = drawnLevel({"P.#"});
    level.objects.insert(level.objects.end(), {{"stalker", {62, 16}}, {"warlord", {16, 16}}});
    EXPECT_THAT(flawsOf(level, Mode::Hunt),
                ElementsAre(HasSubstr("too near an obstacle, and will be moved"), HasSubstr("fits nowhere")));
}

TEST(MapSurvey, FindsPropertiesThatAKindHasNoUseFor) {
    Level level = drawnLevel({"PST"});
    level.objects[0].health = level.objects[1].shootEvery = level.objects[2].facing = 5;
    EXPECT_THAT(flawsOf(level, Mode::Hunt),
                ElementsAre(HasSubstr("health"), HasSubstr("shoot_every"), HasSubstr("facing")));
}

TEST(MapWarnings, JoinTheReadersToTheSurveysAndMindHalfOfSurvival) {
    const LoadedMap map{.level = drawnLevel({"PL"}), .warnings = {"read"}};
    EXPECT_THAT(mapWarnings(map, usualRules(), std::nullopt), ElementsAre("read", HasSubstr("no town_centre")));
    EXPECT_THAT(mapWarnings(map, usualRules(), Mode::Hunt), ElementsAre("read"));
}

TEST(MapSurvey, GivesTheNearestNameForAnUnknownKind) {
    const std::map<std::string, std::string> meant{
        {"stalkr", "stalker"}, {"town_center", "town_centre"}, {"spawn", "player_spawn"}, {"player", "player_spawn"}};
    for (const auto& [written, known] : meant) {
        Level level = drawnLevel({"P."});
        level.objects.push_back({written, {48, 16}});
        EXPECT_THAT(flawsOf(level, Mode::Hunt),
                    ElementsAre(AllOf(StartsWith(written + " at (48, 16)"), testing::EndsWith(" " + known))));
    }
}

TEST(MapSurvey, CountsFlawsPastTheFirstTwentyOfASort) {
    Level level = drawnLevel({"P#"});
    level.objects.resize(51, {"stalker", {48, 16}});
    const std::vector<std::string> flaws = flawsOf(level, Mode::Hunt);
    ASSERT_EQ(flaws.size(), 21);
    EXPECT_THAT(flaws.back(), StartsWith("and 30 more"));
}

TEST(MapPreview, ShowsTerrainAndObjectsWhereTheyAre) {
    const Level level = drawnLevel({"P~", "#."});
    const MapSurvey survey = surveyMap(level, usualRules(), Mode::Hunt);
    const std::string bytes = previewPng(level.ground, survey, usualRules());
    png_image image{.version = PNG_IMAGE_VERSION};
    ASSERT_TRUE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
    std::vector<std::array<std::uint8_t, 3>> pixels(std::size_t{image.width} * image.height);
    ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
    ASSERT_EQ(image.width, 64);
    EXPECT_THAT(pixels[16 * 64 + 16], ElementsAre(255, 255, 255));
    EXPECT_GT(pixels[16 * 64 + 48][2], 2 * pixels[16 * 64 + 48][0]) << "water is blue";
    EXPECT_GT(pixels[48 * 64 + 48][1], pixels[48 * 64 + 48][2]) << "grass is green";
}

TEST(MapPreview, KeepsAMapsTextAsTextInSvg) {
    Level level = drawnLevel({"P."});
    level.objects.push_back({"<script>", {48, 16}});
    const std::string svg = previewSvg(level.ground, surveyMap(level, usualRules(), Mode::Hunt), usualRules());
    EXPECT_THAT(svg, AllOf(HasSubstr("viewBox=\"0 0 64 32\""), HasSubstr("&lt;script&gt; at (48, 16)"),
                           testing::Not(HasSubstr("<script>"))));
}

TEST(ShippedMaps, HaveNoFlawInTheirOwnMode) {
    ASSERT_THAT(shippedMaps(), testing::IsSupersetOf({"riverford", "highpass", "starter", "stalker", "warlord"}));
    for (const std::string& name : shippedMaps()) {
        const LoadedMap map = loadMap(name);
        EXPECT_THAT(map.warnings, IsEmpty()) << name;
        EXPECT_THAT(flawsOf(map.level, map.level.mode.value()), IsEmpty()) << name;
    }
    EXPECT_THAT(flawsOf(loadMap("village").level, Mode::Survival), IsEmpty());
}

TEST(ShippedMaps, GiveEachModeADefault) {
    for (const Mode mode : {Mode::Survival, Mode::Hunt, Mode::Versus}) {
        EXPECT_EQ(loadMap(std::string(defaultMap(mode))).level.mode, mode);
    }
}

TEST(ShippedMaps, OfferEveryKindInTiled) {
    const std::string tileset = readFile(assetFolder() / "maps/tiles/kinds.tsx", 1U << 20U);
    const std::string classes = readFile(assetFolder() / "maps/tiles/classes.xml", 1U << 20U);
    for (const Kind& kind : usualRules().kinds) {
        if (kind.role == Role::Player || kind.role == Role::Projectile) continue;
        EXPECT_THAT(tileset, HasSubstr("type=\"" + kind.name + "\""));
        EXPECT_THAT(classes, HasSubstr("name=\"" + kind.name + "\""));
    }
}

TEST(MapFile, OpensByNameInAnyCaseOrSaysWhatThereIs) {
    EXPECT_EQ(loadMap("Village").level.name, "village");
    EXPECT_THAT([] { return loadMap("vilage"); },
                ThrowsMessage<BadInput>(AllOf(HasSubstr("vilage"), HasSubstr("arena"))));
    EXPECT_THAT([] { return loadMap("no/such.tmx"); }, ThrowsMessage<BadInput>(StartsWith("no/such.tmx: ")));
}

TEST(MapFile, OpensPathsWithAccentsAndSpaces) {
    const ScratchFolder folder;
    folder.write("mes cartes/forêt été.tsx", R"(<tileset><tile id="0" type="water"/></tileset>)");
    const std::string map = xmlMap(1, 1, R"(<tileset firstgid="7" source="forêt été.tsx"/>)" + csvLayer("a", "7"));
    const LoadedMap loaded = loadMap(folder.write("mes cartes/Île 2.TMX", map).string());
    EXPECT_EQ(loaded.level.name, "Île 2");
    EXPECT_THAT(terrainOf(loaded), ElementsAre("~"));
}

TEST(MapFile, OpensAPathThatIsNotUtf8AndGivesItANameThatIs) {
    const ScratchFolder folder;
    folder.write("\xE9t\xE9/set.tsx", R"(<tileset><tile id="0" type="water"/></tileset>)");
    const std::string map = xmlMap(1, 1, R"(<tileset firstgid="7" source="set.tsx"/>)" + csvLayer("a", "7"));
    const LoadedMap loaded = loadMap(folder.write("\xE9t\xE9/for\xEAt.tmx", map).string());
    EXPECT_EQ(loaded.level.name, "for\uFFFDt");
    EXPECT_THAT(terrainOf(loaded), ElementsAre("~"));
}

TEST(MapFile, FindsItsProjectInAFolderAbove) {
    const ScratchFolder folder;
    folder.write("game.tiled-project", R"({"propertyTypes":[{"name":"duel","type":"class",
        "members":[{"name":"mode","type":"string","value":"versus"}]}]})");
    EXPECT_EQ(loadMap(folder.write("maps/a.tmx", xmlMap(1, 1, "", "class='duel'")).string()).level.mode, Mode::Versus);
}

TEST(MapFile, TakesItsKindsFromTheRules) {
    Rules rules = usualRules();
    rules.kinds.push_back({.name = "ogre"});
    const ScratchFolder folder;
    const std::string map =
        xmlMap(1, 1, "<tileset firstgid='7'><tile id='0' type='ogre'/></tileset>" + csvLayer("a", "7"));
    EXPECT_THAT(objectsOf(loadMap(folder.write("a.tmx", map).string(), rules)), ElementsAre("ogre 16,16"));
}

TEST(MapFile, OpensAMapOfTheFirstRelease) {
    const LoadedMap map = loadMap(fixture("map/v1/hamlet.tmx").string());
    EXPECT_THAT(terrainOf(map), ElementsAre("########", "#...,,.#", "#...~_.#", "#...~~.#", "########"));
    EXPECT_EQ(map.level.mode, Mode::Hunt);
    EXPECT_THAT(map.level.objects,
                ElementsAre(LevelObject{"tree", {208, 112}}, LevelObject{"town_centre", {80, 80}, {}, 250},
                            LevelObject{"player_spawn", {144, 48}}, LevelObject{"lair", {208, 48}},
                            LevelObject{"dummy", {176, 80}, 180, 500, 2.5F}));
    EXPECT_THAT(map.warnings, IsEmpty());
}

} // namespace
} // namespace stockade
