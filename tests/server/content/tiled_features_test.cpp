// Each way to draw something in Tiled takes effect or gets a warning, and decoration gets none.
#include "tests/server/content/map_text.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string wholeTile = "<objectgroup><object width='32' height='32'/></objectgroup>";

std::string property(std::string_view name, std::string_view value) {
    return fmt::format("<properties><property name='{}' value='{}'/></properties>", name, value);
}

/// Its gids begin at 7.
std::string tileset(std::string_view body, std::string_view attributes = "tilewidth='32' tileheight='32'") {
    return fmt::format("<tileset firstgid='7' name='set' {}>{}</tileset>", attributes, body);
}

std::string tile(std::string_view body, std::string_view type = "", int id = 0) {
    return fmt::format("<tile id='{}' type='{}'>{}</tile>", id, type, body);
}

std::string objects(std::string_view body, std::string_view attributes = "name='things'") {
    return fmt::format("<objectgroup {}>{}</objectgroup>", attributes, body);
}

/// The terrain, with the capital of each thing's kind where it stands, and then the warnings.
Drawing drawn(const LoadedMap& map) {
    Drawing rows = terrainOf(map);
    for (const LevelObject& object : map.level.objects) {
        const Tile place = tileAt(object.position);
        char& mark = rows.at(place.y).at(place.x);
        mark = std::isupper(mark) != 0 ? '2' : static_cast<char>(std::toupper(object.kind[0]));
    }
    rows.insert(rows.end(), map.warnings.begin(), map.warnings.end());
    return rows;
}

Drawing drawn(int width, int height, const std::string& body) { return drawn(readTiled(xmlMap(width, height, body))); }

/// One tile of that description, between two of grass.
Drawing painted(const std::string& description) { return drawn(3, 1, tileset(description) + csvLayer("a", "1,7,1")); }

TEST(TiledBlocking, CollisionShapesMakeRock) {
    EXPECT_THAT(painted(tile(wholeTile)), ElementsAre(".#."));
    EXPECT_THAT(painted(tile(objects("<object><polyline points='0,0 9,0'/></object>"))), ElementsAre(".#."));
    EXPECT_THAT(painted(tile(objects("<object x='3'><point/></object>"))), ElementsAre("..."));
}

TEST(TiledBlocking, ATileThatSaysMoreThanItsShapesKeepsItsMeaning) {
    EXPECT_THAT(painted(tile(wholeTile, "water")), ElementsAre(".~."));
    EXPECT_THAT(painted(tile(wholeTile, "tree")), ElementsAre(".T."));
    EXPECT_THAT(painted(tile(wholeTile + property("collides", "false"))), ElementsAre("..."));
    EXPECT_THAT(painted(tile(wholeTile, "dirt")), ElementsAre(".,.", HasSubstr("collides, but names a terrain")));
}

TEST(TiledBlocking, TheUsualPropertiesAndClassesMakeRock) {
    for (const char* name : {"collides", "Collision", "solid", "isSolid", "is_wall", "blocked", "impassable"}) {
        EXPECT_THAT(painted(tile(property(name, "True"))), ElementsAre(".#.")) << name;
        EXPECT_THAT(painted(tile(property(name, "false"))), ElementsAre("...")) << name;
    }
    EXPECT_THAT(painted(tile(property("walkable", "false"))), ElementsAre(".#."));
    EXPECT_THAT(painted(tile("", "Obstacle")), ElementsAre(".#."));
    EXPECT_THAT(painted(property("collides", "1")), ElementsAre(".#.")) << "on the whole tileset";
    EXPECT_THAT(painted(tile(property("collides", "top"))), ElementsAre("...", HasSubstr("neither true nor false")));
}

TEST(TiledBlocking, LayersBlockByNameOrByProperty) {
    for (const char* name : {"Collisions", "Collision Layer", "walls 2", "Wall", "obstacles", "SolidTiles"}) {
        EXPECT_THAT(drawn(3, 1, csvLayer(name, "6,1,0", "visible='0'") + csvLayer("ground", "2,2,2")),
                    ElementsAre("##,"))
            << name;
    }
    const std::string data = "<data encoding='csv'>6,2</data></layer>";
    EXPECT_THAT(drawn(2, 1, "<layer>" + property("collides", "true") + data), ElementsAre("##"));
    EXPECT_THAT(drawn(2, 1, "<layer>" + property("terrain", "water") + data), ElementsAre("~,"));
    EXPECT_THAT(drawn(2, 1, "<layer class='tree'>" + data), ElementsAre("T,"));
    EXPECT_THAT(drawn(3, 1, tileset(tile("", "tree")) + csvLayer("Obstacles", "7,4,6")), ElementsAre("T~#"));
}

TEST(TiledBlocking, NamesThatOnlySuggestItAreWarnedOfWhereTheGroundIsOpen) {
    for (const char* name : {"Water", "cliffs", "Colision"}) {
        EXPECT_THAT(drawn(3, 1, csvLayer(name, "6,6,6") + csvLayer("walls", "6,0,0")),
                    ElementsAre("#..", AllOf(HasSubstr(name), EndsWith("2 places, the first at (48, 16), tile 1,0"))));
    }
    EXPECT_THAT(painted(tile("", "big boulder")), ElementsAre("...", HasSubstr("big_boulder")));
    EXPECT_THAT(painted(tile("<image source='art/fence_02.png'/>")), ElementsAre("...", HasSubstr("fence_02.png")));
    EXPECT_THAT(drawn(3, 1, csvLayer("Tile Layer 1", "6,8,2")),
                ElementsAre("..,", HasSubstr("all the ground is open")));
}

TEST(TiledBlocking, ABridgeThatNamesNoTerrainIsWarnedOf) {
    EXPECT_THAT(drawn(1, 1, tileset(tile(property("walkable", "true"))) + csvLayer("a", "4") + csvLayer("b", "7")),
                ElementsAre("~", HasSubstr("bridge")));
}

TEST(TiledDecoration, GetsNoWarning) {
    const std::string flowers = tileset(tile(property("scent", "sweet"), "flower"));
    EXPECT_THAT(drawn(2, 1,
                      flowers + csvLayer("ground", "2,2") + csvLayer("Tree tops", "7,6", "parallaxx='2' offsetx='16'") +
                          csvLayer("sketch", "7,7", "visible='0'") + objects("<object><text>To do</text></object>") +
                          "<imagelayer visible='0'><image source='plan.png'/></imagelayer>"),
                ElementsAre(",,"));
}

TEST(TiledTiles, PlaceTheKindThatIsTheirClass) {
    EXPECT_THAT(drawn(4, 1, tileset(tile("", "wall") + tile("", "Tree", 1)) + csvLayer("a", "7,7,0,8")),
                ElementsAre("WW.T"));
    EXPECT_THAT(painted(tile(property("terrain", "rock"), "wall")), ElementsAre(".#."));
}

TEST(TiledTiles, WithMisspeltClassesOrPropertiesAreWarnedOf) {
    EXPECT_THAT(painted(tile("", "wlal")), ElementsAre("...", HasSubstr("known is wall: at (48, 16), tile 1,0")));
    EXPECT_THAT(painted(tile(property("terain", "rock"))), ElementsAre("...", HasSubstr("known is terrain")));
    EXPECT_THAT(painted(tile(property("mode", "hunt"))), ElementsAre("...", HasSubstr("no effect")));
    EXPECT_THAT(drawn(1, 1, property("mdoe", "hunt")), ElementsAre(".", HasSubstr("known is mode")));
}

TEST(TiledTiles, BeyondTheirTilesetAreWarnedOf) {
    const auto missing = ElementsAre("...", HasSubstr("not in the tileset \"set\", so it means nothing: at (80, 16)"));
    const std::string layer = csvLayer("a", "1,8,9");
    EXPECT_THAT(drawn(3, 1, tileset("", "tilecount='2'") + layer), missing);
    EXPECT_THAT(drawn(3, 1, tileset("<image width='70' height='32'/>") + layer), missing);
    EXPECT_THAT(drawn(3, 1, tileset(tile("<image source='a.png'/>", "", 1), "tilecount='9'") + layer), missing);
}

TEST(TiledTiles, OfTiledsOwnAutomappingSetMeanNothing) {
    EXPECT_THAT(drawn(2, 1, "<tileset firstgid='7' source=':/automap-tiles.tsx'/>" + csvLayer("a", "5,8")),
                ElementsAre("#."));
}

TEST(TiledTiles, ThatAreAnimatedAreWhatTheyShow) {
    EXPECT_THAT(painted(tile("<animation><frame tileid='1'/></animation>") + tile("", "water", 1)), ElementsAre(".~."));
}

TEST(TiledTiles, LargerThanTheGridCoverWhatTheyAreDrawnOver) {
    const std::string large = "tilewidth='64' tileheight='64'";
    const std::string layer = csvLayer("a", "0,0,0,0,7,0");
    EXPECT_THAT(drawn(3, 2, tileset(tile("", "rock"), large) + layer), ElementsAre(".##", ".##"));
    EXPECT_THAT(drawn(3, 2, tileset(tile("", "rock"), large + " tilerendersize='grid'") + layer),
                ElementsAre("...", ".#."));
    EXPECT_THAT(drawn(3, 2, tileset(tile("", "tree"), large) + layer), ElementsAre("...", ".T."));
    EXPECT_THAT(objectsOf(readTiled(xmlMap(3, 2, tileset(tile("", "house"), large) + layer))),
                ElementsAre("house 64,32"));
    const std::string corner = tileset(tile(wholeTile), large);
    EXPECT_THAT(drawn(3, 2, corner + layer), ElementsAre(".#.", "..."));
    EXPECT_THAT(drawn(3, 2, corner + csvLayer("a", "0,0,0,0,2147483655,0")), ElementsAre("..#", "...")) << "flipped";
}

TEST(TiledTerrainSets, GiveATileTheTerrainOnHalfOfItsCorners) {
    const std::string layer = csvLayer("a", "7,8,9");
    EXPECT_THAT(drawn(3, 1,
                      tileset(R"(<wangsets><wangset><wangcolor name="Dirt"/><wangcolor name="Water"/>
        <wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/><wangtile tileid="1" wangid="0,1,0,1,0,2,0,2"/>
        <wangtile tileid="2" wangid="0,1,0,1,0,1,0,2"/></wangset></wangsets>)") +
                          layer),
                ElementsAre("~~,"));
    EXPECT_THAT(drawn(3, 1,
                      tileset(R"(<terraintypes><terrain name="rock"/><terrain name="Lava"/></terraintypes>
        <tile id="0" terrain="0,0,,"/><tile id="1" terrain="0,,,"/><tile id="2" terrain="1,1,1,1"/>)") +
                          layer),
                ElementsAre("#..", HasSubstr("\"Lava\"")));
}

TEST(TiledShapes, OfWallsGatesAndTreesAreFilled) {
    EXPECT_THAT(drawn(6, 1, objects("<object type='wall' x='32' width='128' height='32'/>")), ElementsAre(".WWWW."));
    EXPECT_THAT(drawn(4, 1, objects("<object type='wall' y='2' width='96' height='4'/>")), ElementsAre("WWW."));
    EXPECT_THAT(drawn(3, 1, objects("<object type='wall' gid='6' y='32' width='64' height='32'/>")),
                ElementsAre("WW."));
    EXPECT_THAT(drawn(2, 3, objects("<object type='wall' x='64' width='96' height='32' rotation='90'/>")),
                ElementsAre(".W", ".W", ".W"));
    EXPECT_THAT(drawn(4, 4, objects("<object type='tree' width='128' height='128'><ellipse/></object>")),
                ElementsAre(".TT.", "TTTT", "TTTT", ".TT."));
}

TEST(TiledShapes, ThatOverlapLeaveOneThingOnEachTile) {
    EXPECT_THAT(drawn(3, 3, objects(R"(<object type="tree" width="96" height="96"/>
        <object type="wall" x="16" y="16"><polyline points="0,0 64,0 64,64"/></object>
        <object type="gate" x="48" y="16"/>)")),
                ElementsAre("WGW", "TTW", "TTW"));
}

TEST(TiledShapes, DrawnAslantLeaveNoGap) {
    EXPECT_THAT(drawn(3, 3, objects("<object type='rock' x='16' y='16'><polyline points='0,0 64,64'/></object>")),
                ElementsAre("##.", ".##", "..#"));
}

TEST(TiledShapes, PaintTerrainInTheOrderOfTheLayers) {
    const std::string river = objects("<object type='water' width='96' height='32'/>");
    EXPECT_THAT(drawn(3, 1, csvLayer("a", "2,2,2") + river + csvLayer("b", "0,3,0")), ElementsAre("~_~"));
    EXPECT_THAT(drawn(3, 3,
                      objects("<object><polygon points='0,0 100,0 0,100'/></object><object type='lair' x='80' y='80'/>",
                              "name='Collisions' visible='0'")),
                ElementsAre("###", "##.", "#.L"));
    EXPECT_THAT(drawn(2, 1, tileset(tile(wholeTile)) + objects("<object gid='7' x='32' y='32'/>")), ElementsAre(".#"));
}

TEST(TiledShapes, ThatCannotBeWhatTheyShowAreWarnedOf) {
    EXPECT_THAT(drawn(3, 1, objects("<object type='tower' width='96' height='32'/>")),
                ElementsAre(".T.", HasSubstr("drawn larger than it is")));
    EXPECT_THAT(drawn(1, 1, objects("<object type='rock' x='999' width='96' height='96'/>")),
                ElementsAre(".", HasSubstr("outside the map")));
    EXPECT_THAT(drawn(2, 1, csvLayer("a", "5,5") + objects("<object type='wall' width='64' height='32'/>")),
                ElementsAre("##", HasSubstr("no free ground")));
}

TEST(TiledLooks, ThatTheGameDoesNotShareAreWarnedOf) {
    EXPECT_THAT(drawn(1, 1, objects("<object type='brute' x='5' y='6' visible='0'/>")),
                ElementsAre("B", EndsWith("hidden in Tiled, but counts all the same: at (5, 6), tile 0,0")));
    EXPECT_THAT(drawn(1, 1, csvLayer("a", "5", "opacity='0'")), ElementsAre("#", HasSubstr("hidden")));
    EXPECT_THAT(drawn(1, 1, "<group parallaxy='0.5'>" + csvLayer("a", "5") + "</group>"),
                ElementsAre("#", HasSubstr("parallax")));
    EXPECT_THAT(drawn(1, 1, csvLayer("a", "5", "offsetx='16'")), ElementsAre("#", HasSubstr("part of a tile")));
    EXPECT_THAT(drawn(1, 1, "<imagelayer name='art'><image source='a.png'/></imagelayer>"),
                ElementsAre(".", HasSubstr("\"art\" is an image")));
}

TEST(TiledProjects, GiveDefaultsThatObjectsAndTilesOverride) {
    const std::string tiles =
        tile("", "Crag") + tile(property("collides", "false"), "crag", 1) +
        tile("<properties><property name='terrain' propertytype='soil' value='1'/></properties>", "", 2);
    const std::string brutes = "<object type='brute'/><object type='brute'>" + property("health", "9") + "</object>";
    const LoadedMap map = readTiled(
        {{"map", xmlMap(3, 1, tileset(tiles) + csvLayer("a", "7,8,9") + objects(brutes + "<object type='wisp'/>"))},
         {"project", R"({"objectTypesFile":"types","propertyTypes":[
            {"name":"crag","type":"class","members":[{"name":"body","type":"class","propertyType":"Body","value":{}}]},
            {"name":"Body","type":"class","members":[{"name":"collides","type":"bool","value":true}]},
            {"name":"soil","type":"enum","storageType":"int","values":["grass","water"]},
            {"name":"brute","type":"class","members":[{"name":"health","type":"float","value":70}]}]})"},
         {"types", "<objecttypes><objecttype name='wisp'><property name='facing' default='90'/></objecttype>"
                   "</objecttypes>"}});
    EXPECT_THAT(terrainOf(map), ElementsAre("#.~"));
    EXPECT_THAT(map.level.objects, ElementsAre(LevelObject{"brute", {}, {}, 70}, LevelObject{"brute", {}, {}, 9},
                                               LevelObject{"wisp", {}, 90}));
    EXPECT_THAT(map.warnings, IsEmpty());
}

TEST(TiledProjects, ThatAreDamagedAreWarnedOf) {
    EXPECT_THAT(readTiled({{"map", xmlMap(1, 1, "")}, {"project", "{\n,"}}).warnings,
                ElementsAre(HasSubstr("project:2: broken JSON")));
}

TEST(TiledJson, HasAllOfTheseFeatures) {
    EXPECT_THAT(drawn(readTiled(R"({"width":6,"height":1,"tilewidth":32,"tileheight":32,"tilesets":[{"firstgid":1,
        "tilecount":4,"tiles":[{"id":0,"objectgroup":{"type":"objectgroup","objects":[{"width":9,"height":9}]}},
        {"id":2,"properties":[{"name":"body","type":"class","value":{"solid":true}}]}],
        "wangsets":[{"colors":[{"name":"water"}],"wangtiles":[{"tileid":1,"wangid":[1,0,1,0,0,0,0,0]}]}]}],
        "layers":[{"type":"tilelayer","data":[1,2,3,4,0,0]},{"type":"objectgroup","objects":[
        {"type":"wall","x":128,"y":16,"visible":true,"polyline":[{"x":0,"y":0},{"x":64,"y":0}]}]}]})")),
                ElementsAre("#~#.WW"));
}

} // namespace
} // namespace stockade
