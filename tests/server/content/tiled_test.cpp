#include "tests/server/content/map_text.hpp"
#include "tests/support/systems.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::uint32_t flipped = 0xF0000000;

/// One way to save a 3x2 map.
struct Form {
    bool json = false;
    bool infinite = false;
    std::string encoding;
    std::string compression;

    /// The attributes or members that say how tiles are coded.
    [[nodiscard]] std::string coding() const {
        if (encoding.empty()) return "";
        return json ? fmt::format(R"("encoding":"{}","compression":"{}",)", encoding, compression)
                    : fmt::format(R"(encoding="{}" compression="{}")", encoding, compression);
    }

    [[nodiscard]] std::string tiles(const std::vector<std::uint32_t>& gids) const {
        if (encoding == "base64") {
            return (json ? "\"" : "\n  ") + base64Tiles(gids, compression) + (json ? "\"" : "\n ");
        }
        const std::string csv = fmt::format("{}", fmt::join(gids, ",\r\n"));
        if (json) return "[" + csv + "]";
        return encoding == "csv" ? csv : fmt::format(R"(<tile gid="{}"/>)", fmt::join(gids, R"("/><tile gid=")"));
    }

    [[nodiscard]] std::string chunk(int x, const std::vector<std::uint32_t>& gids) const {
        return json ? fmt::format(R"({{"data":{},"x":{},"y":-3,"width":2,"height":3}})", tiles(gids), x)
                    : fmt::format(R"(<chunk x="{}" y="-3" width="2" height="3">{}</chunk>)", x, tiles(gids));
    }

    /// When infinite, the map's corner is at tile -1,-2.
    [[nodiscard]] std::string map() const {
        const std::string data =
            infinite ? chunk(-2, {0, 0, 0, 1, 0, 4 | flipped}) + (json ? "," : "") + chunk(0, {0, 0, 2, 3, 5, 0})
                     : tiles({1, 2, 3, 4 | flipped, 5, 0});
        const Vec2 lair = infinite ? Vec2{16, -48} : Vec2{48, 16};
        if (json) {
            return fmt::format(
                R"({{"height":2,"infinite":{},"layers":[{{{}{},"name":"ground","type":"tilelayer","width":3,"height":2}},
                {{"objects":[{{"name":"","type":"lair","x":{},"y":{}}}],"type":"objectgroup"}}],
                "properties":[{{"name":"mode","type":"string","value":"versus"}}],"orientation":"orthogonal",
                "tileheight":32,"tilesets":[{{"firstgid":1,"source":"sets/terrain"}}],"tilewidth":32,"type":"map",
                "width":3}})",
                infinite, coding(), infinite ? "\"chunks\":[" + data + "]" : "\"data\":" + data, lair.x, lair.y);
        }
        return fmt::format(
            R"(<?xml version="1.0"?><map width="3" height="2" tilewidth="32" tileheight="32" infinite="{:d}">
            <properties><property name="mode" value="versus"/></properties><tileset firstgid="1" source="sets/terrain"/>
            <layer name="ground" width="3" height="2"><data {}>{}</data></layer>
            <objectgroup><object type="lair" x="{}" y="{}"/></objectgroup></map>)",
            infinite, coding(), data, lair.x, lair.y);
    }
};

std::vector<Form> everyForm() {
    std::vector<Form> forms;
    for (const bool json : {false, true}) {
        for (const bool infinite : {false, true}) {
            forms.push_back({json, infinite, "", ""});
            forms.push_back({json, infinite, "csv", ""});
            for (const char* packing : {"", "zlib", "gzip", "zstd"})
                forms.push_back({json, infinite, "base64", packing});
        }
    }
    return forms;
}

const std::vector<std::string>& everyTileset() {
    static const std::vector<std::string> tilesets{
        R"(<tileset><tile id="1" type="dirt"/><tile id="2" class="Floor"/><tile id="4" type="rock"/>
           <tile id="3" type="rock"><properties><property name="Terrain" value="WATER"/></properties></tile></tileset>)",
        R"({"tiles":[{"id":1,"type":"dirt"},{"id":2,"class":"floor"},{"id":4,"type":"rock"},
            {"id":3,"properties":[{"name":"terrain","type":"string","value":"water"}]}],"type":"tileset"})",
        R"({"tileproperties":{"3":{"terrain":"water"}},"tilepropertytypes":{"3":{"terrain":"string"}},
            "tiles":{"1":{"type":"dirt"},"2":{"type":"floor"},"3":{"type":"rock"},"4":{"type":"rock"}}})"};
    return tilesets;
}

std::vector<std::string> objectsIn(std::string_view objects, std::string_view tilesets = "") {
    return objectsOf(readTiled(xmlMap(9, 9, fmt::format("{}<objectgroup>{}</objectgroup>", tilesets, objects))));
}

std::string withProperty(std::string_view name, std::string_view value) {
    return xmlMap(1, 1,
                  fmt::format(R"(<objectgroup><object type="dummy"><properties><property name="{}" value="{}"/>)"
                              "</properties></object></objectgroup>",
                              name, value));
}

TEST(TiledForms, EveryWayToSaveOneMapGivesOneResult) {
    for (const Form& form : everyForm()) {
        for (const std::string& tileset : everyTileset()) {
            for (const std::string bom : {"", "\xEF\xBB\xBF"}) {
                SCOPED_TRACE(form.map() + tileset);
                const LoadedMap map = readTiled({{"map", bom + form.map()}, {"sets/terrain", bom + tileset}});
                EXPECT_THAT(terrainOf(map), ElementsAre(".,_", "~#."));
                EXPECT_THAT(objectsOf(map), ElementsAre("lair 48,16"));
                EXPECT_THAT(map.layers, ElementsAre(LayerCount{"ground", 5}));
                EXPECT_EQ(map.level.mode, Mode::Versus);
                EXPECT_THAT(map.warnings, IsEmpty());
            }
        }
    }
}

TEST(TiledForms, EveryFormCutOffAnywhereIsRefusedWithAPlace) {
    for (const Form& form : everyForm()) {
        const std::string whole = form.map();
        for (std::size_t length = 0; length < whole.size(); length += 3) {
            const std::string why = refusalOf({{"map", whole.substr(0, length)}, {"sets/terrain", everyTileset()[0]}});
            ASSERT_THAT(why, testing::ContainsRegex(onWindows ? R"(^map:\d+: )" : "^map:[0-9]+: "))
                << whole.substr(0, length);
        }
    }
}

TEST(TiledTerrain, UpperLayersWinButDecorationChangesNothing) {
    const LoadedMap map = readTiled(xmlMap(4, 1, csvLayer("a", "4,4,4,0") + csvLayer("b", "3,6,0,6")));
    EXPECT_THAT(terrainOf(map), ElementsAre("_~~."));
}

TEST(TiledTerrain, WallLayersAreRockWhereverTheyAreAndEvenIfHidden) {
    const LoadedMap map = readTiled(xmlMap(4, 1,
                                           csvLayer("Collision", "6,0,0,0", R"(visible="0")") +
                                               csvLayer("ground", "2,2,2,2") + csvLayer(" WALLS", "0,4,0,0") +
                                               R"(<group name="Walls">)" + csvLayer("north", "0,0,6,0") + "</group>"));
    EXPECT_THAT(terrainOf(map), ElementsAre("###,"));
    EXPECT_THAT(map.warnings, IsEmpty());
}

TEST(TiledTerrain, TreesOnAWallLayerAreRockWithAWarning) {
    const std::string tileset = R"(<tileset firstgid="7"><tile id="0"><properties>
        <property name="places" value="tree"/></properties></tile></tileset>)";
    const LoadedMap map = readTiled(xmlMap(2, 1, tileset + csvLayer("Walls", "7,7")));
    EXPECT_THAT(terrainOf(map), ElementsAre("##"));
    EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("those that place \"tree\"")));
}

TEST(TiledTerrain, OtherHiddenLayersCountWithAWarning) {
    const LoadedMap map = readTiled(xmlMap(1, 1, csvLayer("lake", "4", R"(visible="0")")));
    EXPECT_THAT(terrainOf(map), ElementsAre("~"));
    EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("\"lake\" is hidden")));
}

TEST(TiledTerrain, AGidBelongsToTheLastTilesetThatStartsAtOrBeforeIt) {
    const std::string tilesets = R"(<tileset firstgid="9"><tile id="0" type="dirt"/></tileset>
                                    <tileset firstgid="5"><tile id="0" type="floor"/></tileset>)";
    EXPECT_THAT(terrainOf(readTiled(xmlMap(4, 1, tilesets + csvLayer("a", "4,5,8,9")))), ElementsAre("~_.,"));
}

TEST(TiledTerrain, GroupsPassTheirOffsetsDown) {
    const LoadedMap map =
        readTiled(xmlMap(3, 2,
                         R"(<group offsetx="32"><group offsetx="30" offsety="32">)" + csvLayer("a", "5,4,0,0,0,0") +
                             R"(<objectgroup offsety="1"><object name="lair" x="2" y="3"/>)"
                             "</objectgroup></group></group>"));
    EXPECT_THAT(terrainOf(map), ElementsAre("...", "..#"));
    EXPECT_THAT(objectsOf(map), ElementsAre("lair 64,36"));
    EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("outside the map, which are left out: at (112, 48), tile 3,1")));
}

TEST(TiledTerrain, APaintedTileCanPlaceAThing) {
    const LoadedMap map = readTiled(xmlMap(9, 9, R"(<tileset firstgid="7"><tile id="0"><properties>
        <property name="places" value="Tree"/><property name="health" value="3"/></properties></tile></tileset>
        <layer><data encoding="csv"><chunk x="-64" y="5" width="4" height="1">0,1,0,7</chunk></data></layer>)",
                                           R"(infinite="1")"));
    EXPECT_THAT(objectsOf(map), ElementsAre("tree 80,16"));
    EXPECT_EQ(map.level.objects[0].health, 3);
}

TEST(TiledTerrain, PaintedThingsComeRowByRowWhateverTheChunks) {
    const LoadedMap map = readTiled(xmlMap(2, 2, R"(<tileset firstgid="7"><tile id="0"><properties>
        <property name="places" value="tree"/></properties></tile></tileset><layer><data encoding="csv">
        <chunk x="0" y="0" width="1" height="2">7,7</chunk><chunk x="1" y="0" width="1" height="2">7,0</chunk>
        </data></layer>)",
                                           R"(infinite="1")"));
    EXPECT_THAT(objectsOf(map), ElementsAre("tree 16,16", "tree 48,16", "tree 16,48"));
}

TEST(TiledTerrain, UnknownTerrainAndModeAreWarnings) {
    const LoadedMap map = readTiled(xmlMap(2, 1,
                                           R"(<properties><property name="mode" value="siege"/></properties>
        <tileset firstgid="7"><tile id="0"><properties><property name="terrain" value="lava"/></properties></tile>
        </tileset>)" + csvLayer("a", "7,7")));
    EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("\"siege\""), HasSubstr("\"lava\"")));
    EXPECT_EQ(map.level.mode, std::nullopt);
}

TEST(TiledObjects, StandAtTheCentreOfTheirShape) {
    EXPECT_THAT(objectsIn(R"(<object type="a" x="10" y="20"><point/></object>
                             <object type="b" x="10" y="20" width="40" height="10"/>
                             <object type="c" x="10" y="20" width="40" height="10"><ellipse/></object>
                             <object type="d" x="10" y="20"><polygon points="0,0 -8,4 20,10.5"/></object>
                             <object type="e" x="10" y="20"><polyline points="2,2 4,8"/></object>
                             <object type="f" x="10" y="20" width="40" height="10" gid="1"/>
                             <object type="g" x="10" y="20" gid="1"/>)"),
                ElementsAre("a 10,20", "b 30,25", "c 30,25", "d 16,25.25", "e 13,25", "f 30,15", "g 26,4"));
}

TEST(TiledObjects, TurnAboutTheirAnchor) {
    EXPECT_THAT(objectsIn(R"(<object type="a" x="64" y="64" width="40" height="10" rotation="90"/>
                             <object type="b" x="64" y="64" width="40" height="10" rotation="-180" gid="1"/>
                             <object type="c" x="64" y="64" rotation="270"><polygon points="0,0 20,0"/></object>)"),
                ElementsAre("a 59,84", "b 44,69", "c 64,54"));
}

TEST(TiledObjects, FollowTheirTilesetsAlignmentOffsetAndImageSize) {
    const std::map<std::string, std::string> centres{
        {"topleft", "110,105"},   {"top", "100,105"},       {"topright", "90,105"},   {"left", "110,100"},
        {"center", "100,100"},    {"right", "90,100"},      {"bottomleft", "110,95"}, {"bottom", "100,95"},
        {"bottomright", "90,95"}, {"unspecified", "110,95"}};
    const std::string object = R"(<object type="a" gid="7" x="100" y="100"/>)";
    for (const auto& [alignment, centre] : centres) {
        const std::string tileset = fmt::format(R"(<tileset firstgid="7" objectalignment="{}" tilewidth="99"
            tileheight="99"><tile id="0"><image width="20" height="10"/></tile></tileset>)",
                                                alignment);
        EXPECT_THAT(objectsIn(object, tileset), ElementsAre("a " + centre)) << alignment;
    }
    EXPECT_THAT(objectsIn(object, R"(<tileset firstgid="7" tilewidth="16" tileheight="16">
                                     <tileoffset x="-8" y="4"/></tileset>)"),
                ElementsAre("a 100,96"));
}

TEST(TiledObjects, AreScaledFromAnyTileSize) {
    const LoadedMap map = readTiled(R"({"width":4,"height":4,"tilewidth":16,"tileheight":64,"layers":[{"type":"group",
        "offsetx":8,"layers":[{"type":"imagelayer"},{"type":"objectgroup","objects":[{"class":"lair","x":16,"y":64,
        "polygon":[{"x":0,"y":0},{"x":16,"y":64}]}]}]}]})");
    EXPECT_THAT(objectsOf(map), ElementsAre("lair 64,48"));
}

TEST(TiledObjects, TakeTheirKindFromClassThenTileThenName) {
    const LoadedMap map = readTiled(xmlMap(1, 1, R"(<tileset firstgid="7"><tile id="0" type="brute"/></tileset>
        <objectgroup name="things"><object class="Town Centre" name="x"/><object type="Player-Spawn" name="x"/>
        <object gid="7" name="Boris"/><object gid="7" type="wisp"/><object name="LAIR"/><object x="5" y="6"/>
        <object name="note"><text>Hello</text></object></objectgroup>)"));
    EXPECT_THAT(objectsOf(map),
                ElementsAre("town_centre 0,0", "player_spawn 0,0", "brute 0,0", "wisp 0,0", "lair 0,0"));
    EXPECT_THAT(map.warnings, ElementsAre(AllOf(HasSubstr("\"things\""), HasSubstr("(5, 6)"))));
}

TEST(TiledObjects, InheritFromTemplatesAndTheirOwnTilesetsByRelativePaths) {
    const TiledFiles files{
        {"map", xmlMap(9, 9, R"(<objectgroup><object template="t/archer" x="0" y="64"/>
            <object template="t/archer" x="0" y="64" width="8" type="scout">
            <properties><property name="facing" value="-90"/></properties></object>
            <object template="t/archer" gid="6" name="wisp"/></objectgroup>)")},
        {"t/archer", R"({"object":{"gid":2147483649,"width":64,"height":64,"type":"","properties":[
            {"name":"Shoot Every","value":1.5},{"name":"facing","value":180}]},
            "tileset":{"firstgid":1,"source":"../sets/folk"},"type":"template"})"},
        {"sets/folk", R"(<tileset><tile id="0" type="dummy"><properties><property name="health" value="500"/>
            <property name="facing" value="0"/></properties></tile></tileset>)"}};
    EXPECT_THAT(readTiled(files).level.objects, ElementsAre(LevelObject{"dummy", {32, 32}, 180, 500, 1.5F},
                                                            LevelObject{"scout", {4, 32}, 270, 500, 1.5F},
                                                            LevelObject{"wisp", {32, -32}, 180, {}, 1.5F}));
}

TEST(TiledObjects, HavePropertiesInRange) {
    EXPECT_EQ(readTiled(withProperty("facing", "North")).level.objects[0].facing, 270);
    EXPECT_EQ(readTiled(withProperty("health", "0")).level.objects[0].health, std::nullopt);
    EXPECT_EQ(readTiled(withProperty("shoot_every", "1e-9")).level.objects[0].shootEvery, tickSeconds);
    for (const char* value : {"-1", "nan", "inf", "1e99", "1,5", "lots"}) {
        EXPECT_THAT(refusalOf(withProperty("health", value)),
                    StartsWith(fmt::format(R"(map:3: property "health": value is "{}")", value)));
    }
}

TEST(TiledObjects, HaveNoControlCharactersInTheirNames) {
    EXPECT_THAT(objectsIn(R"(<object name="a&#127;[2J&#10;b"/>)"), ElementsAre("a_[2j_b 0,0"));
}

TEST(TiledRefusals, NameOtherOrientations) {
    for (const std::string name : {"isometric", "staggered", "hexagonal"}) {
        EXPECT_THAT(refusalOf("<map orientation=\"" + name + "\"/>"), AllOf(StartsWith("map:1:"), HasSubstr(name)));
        EXPECT_THAT(refusalOf("{\"orientation\":\"" + name + "\"}"), HasSubstr(name));
    }
}

TEST(TiledRefusals, NameTheLayerWithAWrongTileCount) {
    for (const Form& form : everyForm()) {
        if (form.json || form.infinite) continue;
        const auto layerOf = [&](std::size_t count) {
            return xmlMap(2, 2,
                          fmt::format(R"(<layer name="sea"><data {}>{}</data></layer>)", form.coding(),
                                      form.tiles(std::vector<std::uint32_t>(count, 4))));
        };
        EXPECT_THAT(refusalOf(layerOf(3)), StartsWith("map:3: layer \"sea\": has 3 tiles"));
        EXPECT_THAT(refusalOf(layerOf(4)), IsEmpty());
        EXPECT_THAT(refusalOf(layerOf(5000)), StartsWith("map:3: layer \"sea\": has "));
    }
}

TEST(TiledRefusals, GiveTheLineOfTheBadValueItself) {
    EXPECT_THAT(refusalOf(xmlMap(1, 3, csvLayer("a", "\r\n1,\r\nx,\r\n1"))), StartsWith("map:5: "));
    EXPECT_THAT(refusalOf(xmlMap(1, 2, "<layer><data>\n<tile/>\n<tile gid='x'/></data></layer>")),
                StartsWith("map:5: "));
    EXPECT_THAT(refusalOf(xmlMap(1, 1, csvLayer("a", "1", "visible='maybe'"))), StartsWith("map:3: "));
    EXPECT_THAT(refusalOf("\n{\"width\":1,\n\"height\":-1\n}"), StartsWith("map:3: map: height"));
    EXPECT_THAT(refusalOf(R"({"width":2,"height":1,"tilewidth":8,"tileheight":8,"layers":[{"data":[
                              0,
                              0.5]}]})"),
                StartsWith("map:3: "));
    EXPECT_THAT(refusalOf("{" + std::string(200000, '\n') + "\"width\":true}"), StartsWith("map:200001: "));
}

TEST(TiledEncodings, WorkOrAreNamedAsTheCause) {
    const auto utf16 = [](std::string_view latin) {
        std::string wide = "\xFF\xFE";
        for (const char letter : latin) wide += {letter, '\0'};
        return wide;
    };
    const auto declared = [](const std::string& name) { return "<?xml version='1.0' encoding='" + name + "'?>"; };
    const std::string latin = xmlMap(1, 1, csvLayer("for\xEAt", "5"));
    EXPECT_EQ(readTiled(utf16(declared("UTF-8") + latin)).layers[0].name, "forêt");
    EXPECT_EQ(readTiled(declared("ISO-8859-1") + latin).layers[0].name, "forêt");
    EXPECT_THAT(refusalOf(latin), StartsWith("map:3: this is not UTF-8"));
    EXPECT_THAT(refusalOf(declared("windows-1252") + latin), StartsWith("map:1: the encoding"));
    EXPECT_THAT(refusalOf("{\n\"name\":\"for\xEAt\"\n}"), StartsWith("map:2: this is not UTF-8"));
    EXPECT_THAT(refusalOf(utf16("{}")), HasSubstr("not as UTF-16"));
}

TEST(TiledLimits, BoundTagsEntitiesAndTheWorkOfShapes) {
    EXPECT_THAT(refusalOf("<map a='" + std::string(tiled::longestTag * 2, 'x') + "'/>"), HasSubstr("tag is longer"));
    EXPECT_THAT(refusalOf("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>"), HasSubstr("entity"));
    const std::string lake = "<objectgroup><object type='water' width='999' height='999'/></objectgroup>";
    EXPECT_THAT(refusalOf({{"map", xmlMap(9, 9, lake)}}, {.covered = 50}), HasSubstr("limit of 50 tiles"));
}

TEST(TiledRefusals, GiveTheLineInJsonToo) {
    const std::string head = "{\"width\":1,\"height\":1,\n\"tilewidth\":8,\"tileheight\":8,\n\"layers\":[\n";
    EXPECT_THAT(refusalOf(head + R"({"name":"sea","data":[0,0]}]})"), StartsWith("map:4: layer \"sea\": has more"));
    EXPECT_THAT(refusalOf(head + R"({"name":"sea","data":[-1]}]})"), HasSubstr("tile 1 is \"-1\""));
    EXPECT_THAT(refusalOf(head + R"({"name":"sea","data":[7]}]})"), HasSubstr("tile 7, which is in no tileset"));
    EXPECT_THAT(refusalOf(head + R"({"type":"TileLayer ","data":[7]}]})"), HasSubstr("tile 7"));
    EXPECT_THAT(refusalOf(head + R"({"type":"tiles","data":[0]}]})"), StartsWith("map:4: a layer's type is \"tiles\""));
    EXPECT_THAT(refusalOf(head + "\n}"), StartsWith("map:5: broken JSON"));
    EXPECT_THAT(refusalOf(head), HasSubstr("cut off"));
}

TEST(TiledRefusals, ExplainDamagedData) {
    const auto dataOf = [](std::string_view coding, std::string_view text) {
        return refusalOf(xmlMap(2, 1, fmt::format("<layer><data {}>{}</data></layer>", coding, text)));
    };
    EXPECT_THAT(dataOf(R"(encoding="csv")", "1,x"), HasSubstr("tile 2 is \"x\""));
    EXPECT_THAT(dataOf(R"(encoding="csv")", "1,4294967296"), HasSubstr("tile 2"));
    EXPECT_THAT(dataOf(R"(encoding="base64")", "AA*A"), HasSubstr("base64"));
    EXPECT_THAT(dataOf(R"(encoding="hex")", "00"), HasSubstr("\"hex\""));
    EXPECT_THAT(dataOf(R"(encoding="base64" compression="lzma")", "AAAA"), HasSubstr("\"lzma\""));
    for (const char* packing : {"zlib", "gzip", "zstd"}) {
        const std::string coding = fmt::format(R"(encoding="base64" compression="{}")", packing);
        EXPECT_THAT(dataOf(coding, base64Tiles({1, 2}, packing).substr(0, 16)), HasSubstr("damaged")) << packing;
    }
}

TEST(TiledRefusals, NameBothEndsOfABrokenReference) {
    const std::string map = xmlMap(1, 1, R"(<tileset firstgid="7" source="sets/gone.tsx"/>)");
    EXPECT_THAT(refusalOf(map), AllOf(StartsWith("map:3:"), HasSubstr("sets/gone.tsx")));
    EXPECT_THAT(refusalOf({{"map", map}, {"sets/gone.tsx", "\n<tileset><tile id=\"x\"/></tileset>"}}),
                StartsWith("sets/gone.tsx:2: tile: id is \"x\""));
    EXPECT_THAT(refusalOf({{"map", map}, {"sets/gone.tsx", map}}), HasSubstr("tileset is needed"));
    EXPECT_THAT(refusalOf(R"({"type":"tileset"})"), HasSubstr("map is needed"));
}

TEST(TiledRefusals, NameTemplatesThatReferToEachOther) {
    const TiledFiles files{{"map", xmlMap(1, 1, R"(<objectgroup><object template="a.tx"/></objectgroup>)")},
                           {"a.tx", R"(<template><object template="./b.tj"/></template>)"},
                           {"b.tj", R"({"object":{"template":"a.tx"}})"}};
    EXPECT_THAT(refusalOf(files), AllOf(HasSubstr("b.tj:1:"), HasSubstr("each other"), HasSubstr("a.tx")));
}

TEST(TiledRefusals, AskForANewerGameForANewerFormat) {
    const auto format = [](int number) {
        return xmlMap(1, 1,
                      fmt::format(R"(<properties><property name="stockade_format" value="{}"/></properties>)", number));
    };
    EXPECT_THAT(refusalOf(format(tiled::mapFormat)), IsEmpty());
    EXPECT_THAT(refusalOf(format(tiled::mapFormat + 1)), HasSubstr("newer Stockade"));
}

TEST(TiledLimits, AreCheckedBeforeAnythingIsDecoded) {
    const std::string junk = R"(<layer><data encoding="base64">*</data></layer>)";
    EXPECT_THAT(refusalOf(xmlMap(100000, 100000, junk)), HasSubstr("limit of 4096x4096"));
    EXPECT_THAT(refusalOf(xmlMap(1, 1, R"(<layer width="5000" height="1"><data/></layer>)")), HasSubstr("limit"));
    EXPECT_THAT(refusalOf(xmlMap(1, 1, R"(<layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">*</chunk>
        <chunk x="-9000000" y="0" width="1" height="1">*</chunk></data></layer>)",
                                 R"(infinite="1")")),
                HasSubstr("9000001x1 tiles is over the limit"));
    std::string layers;
    for (int n = 0; n < 9; ++n) layers += junk;
    EXPECT_THAT(refusalOf(xmlMap(4096, 4096, layers)), HasSubstr("layers together are over the limit"));
}

TEST(TiledLimits, BoundNestingNamesObjectsAndFiles) {
    std::string groups;
    for (int n = 0; n < 1000; ++n) groups = "<group>" + std::move(groups).append("</group>");
    EXPECT_THAT(refusalOf(xmlMap(1, 1, groups)), HasSubstr("deeper than the limit"));
    EXPECT_THAT(refusalOf("{\"a\":" + std::string(100000, '[')), HasSubstr("deeper than the limit"));
    EXPECT_THAT(refusalOf(xmlMap(1, 1, csvLayer(std::string(256, 'x'), "0"))), HasSubstr("longer than the limit"));

    const TiledFiles files{
        {"map", xmlMap(1, 1, R"(<objectgroup><object template="t"/><object template="t"/></objectgroup>)")},
        {"t", R"(<template><object type="lair"/></template>)"}};
    EXPECT_THAT(refusalOf(files, {.objects = 2, .files = 2}), IsEmpty());
    EXPECT_THAT(refusalOf(files, {.objects = 1}), HasSubstr("limit of 1 objects"));
    EXPECT_THAT(refusalOf(files, {.files = 1}), HasSubstr("limit of 1 files"));
    EXPECT_THAT(refusalOf(files, {.bytes = files.at("map").size()}), HasSubstr("bytes in the files"));
    EXPECT_THAT(refusalOf(files, {.markup = 10}), HasSubstr("limit of 10 elements"));
}

TEST(TiledLimits, LeaveRoomForAMapOf2048TilesASide) {
    const std::string rock = base64Tiles(std::vector<std::uint32_t>(2048, 5), "");
    std::string chunks;
    for (const int y : {0, 2047})
        chunks += fmt::format(R"(<chunk x="0" y="{}" width="2048" height="1">{}</chunk>)", y, rock);
    const LoadedMap map =
        readTiled(xmlMap(2048, 2048, R"(<layer><data encoding="base64">)" + chunks + "</data></layer>"));
    EXPECT_EQ(map.level.ground.terrain({2047, 2046}), Terrain::Grass);
    EXPECT_EQ(map.level.ground.terrain({2047, 2047}), Terrain::Rock);
}

} // namespace
} // namespace stockade
