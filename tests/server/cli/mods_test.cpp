// Mods as a maker meets them: as folders, through the layers of the settings and through check-mod.
#include "server/cli/check_mod.hpp"
#include "server/content/layered_rules.hpp"
#include "server/host/matches/match_plan.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace testing;
using LayerType = RuleLayer::Type;

class ModsTest : public Test {
protected:
    /// Gives the mod's layer.
    RuleLayer write(const std::string& name, const std::map<std::string, std::string>& files) const {
        if (!files.contains("MOD.toml")) folder.write(name + "/mod.toml", "name = '" + name + "'\napi = 1\n");
        const std::string within = name + "/";
        for (const auto& [path, bytes] : files) folder.write(within + path, bytes);
        return {LayerType::Mod, pathText(folder / name)};
    }

    static std::string example(const char* path) { return loadMod(findMod("Lantern-Moth")).file(path)->bytes; }

    ScratchFolder folder;
};

TEST_F(ModsTest, RulesModsAndMutatorsAreLaidOnInOrder) {
    const RuleLayer mod =
        write("a", {{"rules.toml", "kinds.wisp = { health = 7, radius = 5 }\nfactors.monster_speed = 2"}});
    const RuleLayer file{LayerType::File, pathText(folder.write("b.toml", "kinds.wisp.health = 9"))};
    const RuleLayer swift{LayerType::Mutator, "Swift"};
    const auto wisp = [](const std::vector<RuleLayer>& layers) {
        const Rules rules = loadLayers(layers)->rules;
        return rules[*rules.kindNamed("wisp")];
    };
    EXPECT_EQ(wisp({mod, file}).health, 9);
    EXPECT_EQ(wisp({mod, file}).radius, 5);
    EXPECT_EQ(wisp({file, mod}).health, 7);
    EXPECT_EQ(wisp({swift, mod}).speed, 2 * wisp({swift}).speed) << "factors multiply";
    const RuleLayer moonless{LayerType::Mutator, "moonless"};
    const RuleLayer bright{LayerType::File, pathText(folder.write("c.toml", "village.dark_sight = 1"))};
    EXPECT_EQ(loadLayers(std::vector{moonless, bright})->rules.darkSight, 1);
    EXPECT_LT(loadLayers(std::vector{bright, moonless})->rules.darkSight, 0.5);
}

TEST_F(ModsTest, AModFollowsThoseThatItNeedsAndIsGivenOnce) {
    const RuleLayer base = write("base", {{"rules.toml", "kinds.newt.like = 'wisp'"}});
    const RuleLayer more = write(
        "more", {{"mod.toml", "name = 'more'\napi = 1\nneeds = ['Base']"}, {"rules.toml", "kinds.eft.like = 'newt'"}});
    EXPECT_EQ(loadLayers(std::vector{base, more})->mods.size(), 2U);
    EXPECT_THAT([&] { return loadLayers(std::vector{more, base}); },
                ThrowsMessage<BadInput>(HasSubstr("mod.toml:3: needs: the mod base must be given before")));
    EXPECT_THAT([&] { return loadLayers(std::vector{base, base}); }, ThrowsMessage<BadInput>(HasSubstr("given twice")));
    EXPECT_THAT(surveyMod(more.name).errors, IsEmpty());
}

TEST_F(ModsTest, RulesNameItsMediaAndKeepASpriteOfTheGamesOwn) {
    const RuleLayer mod = write("art", {{"Sprites/Big-Moth.PNG", example("sprites/lantern_moth.png")},
                                        {"sounds/puff.ogg", example("sounds/snuff.ogg")},
                                        {"rules.toml", R"(
        kinds.moth = { like = "wisp", sprite = "big-moth", hurt_sound = "Puff" }
        kinds.twin = { like = "moth", hurt_sound = "" }
        kinds.plain = { like = "twin", sprite = "brute" }
        weapons.net = { like = "axe", sprite = "big-moth" }
        upgrades.net.weapon = "net"
        upgrades.wings = { icon = "big-moth", speed = 0.1 })"}});
    const auto book = loadLayers(std::vector{mod});
    for (const auto& read : {book, parseSavedRules(book->text, book->mods)}) {
        const Rules& rules = read->rules;
        std::vector<std::string> uses;
        for (const MediaUse& use : read->media) {
            const std::string& owner = use.owner == MediaUse::Owner::Kind     ? rules.kinds[use.row].name
                                       : use.owner == MediaUse::Owner::Weapon ? rules.weapons[use.row].name
                                                                              : rules.upgrades[use.row].title;
            uses.push_back(owner + " " + use.file->path.substr(0, 6));
        }
        EXPECT_THAT(
            uses, ElementsAre("moth sprite", "moth sounds", "twin sprite", "net sprite", "Wings sprite", "Net sprite"));
        EXPECT_EQ(rules[*rules.kindNamed("twin")].look.sprite, "wisp");
        EXPECT_EQ(rules[*rules.upgradeNamed("wings")].icon, "mod");
    }
}

TEST_F(ModsTest, FilesSavedOnWindowsReadLikeAnyOthers) {
    const std::string mark = "\xEF\xBB\xBF";
    const RuleLayer mod =
        write("w", {{"MOD.toml", mark + "Name = 'My Mod'\r\nAPI = 1\r\n"},
                    {"Rules.TOML", mark + "[kinds.moth]\r\nbehaviour = 'Big Moth'\r\n"},
                    {"Scripts/Big-Moth.LUA", mark + "return {\r\nthink = function()\r\nerror('é')\r\nend }"}});
    EXPECT_THAT(surveyMod(mod.name).errors, ElementsAre(EndsWith("w/scripts/big_moth.lua:3: é")));
}

TEST_F(ModsTest, AModsMapAndModeAreThoseOfAMatchThatNamesNone) {
    const std::vector layers{RuleLayer{LayerType::Mod, "last_stand"}};
    const MatchPlan plan = planMatch({.layers = layers});
    EXPECT_EQ(std::tie(plan.map, plan.setup.level->name, plan.setup.mode), std::tuple("ring", "ring", Mode::Hunt));
    EXPECT_EQ(planMatch({.map = "arena", .layers = layers}).map, "arena");
    EXPECT_EQ(planMatch({.map = "Ring", .mode = Mode::Versus, .layers = layers}).setup.mode, Mode::Versus);
}

TEST_F(ModsTest, TheExamplesPassTheCheck) {
    for (const char* name : {"lantern_moth", "lua_stalker", "last_stand"}) {
        const ModFindings findings = surveyMod(name);
        EXPECT_THAT(findings.errors, IsEmpty());
        EXPECT_THAT(findings.warnings, IsEmpty());
    }
}

TEST_F(ModsTest, TheCheckWarnsOfAMemoryThatCannotBeSaved) {
    const RuleLayer mod = write("hoard", {{"mod.toml", "name = 'hoard'\napi = 1\nmode = 'hunt'"},
                                          {"scripts/a.lua", "for i = 1, 40 do match.memory[i] = ('x'):rep(9000) end"}});
    EXPECT_THAT(surveyMod(mod.name).warnings, Contains(HasSubstr("match.memory is not kept")));
}

TEST_F(ModsTest, TheCheckNamesEveryFaultWithItsFileAndLine) {
    const RuleLayer mod = write("bad", {{"mod.toml", "name = 'bad'\napi = 2\nversion = 1\ntitel = 'x'"},
                                        {"rules.toml", "\n[kinds.moth]\nbehaviour = 'mouth'"},
                                        {"scripts/a.lua", "\n\nif then"},
                                        {"scripts/b.lua", "\nio.open('x')"},
                                        {"scripts/c.lua", "\n-- caf\xE9"},
                                        {"scripts/no good!.lua", ""},
                                        {"sprites/moth.png", "GIF89a"},
                                        {"sprites/moth.jpg", ""},
                                        {"moth.lua", ""},
                                        {"sound/a.ogg", ""}});
    const ModFindings findings = surveyMod(mod.name);
    EXPECT_THAT(findings.errors,
                UnorderedElementsAre(HasSubstr("mod.toml:2: api: this mod is for a later release"),
                                     HasSubstr("mod.toml:3: version: must be text"), HasSubstr("mod.toml:4: titel"),
                                     HasSubstr("rules.toml:3: kinds.moth.behaviour"), HasSubstr("scripts/a.lua:3: "),
                                     HasSubstr("scripts/b.lua:2: "), HasSubstr("c.lua:2: this is not UTF-8"),
                                     HasSubstr("no good!.lua: a name is"), HasSubstr("moth.png: ")));
    EXPECT_THAT(findings.warnings,
                UnorderedElementsAre(HasSubstr("moth.jpg"), HasSubstr("moth.lua"), HasSubstr("sound: ")));
}

TEST_F(ModsTest, TheCheckPlaysTheScriptsAndReadsTheMaps) {
    const RuleLayer mod =
        write("sly", {{"rules.toml", "[kinds.moth]\nbehaviour = 'moth'\nhelth = 3\nfear = 1"},
                      {"scripts/moth.lua", "return { think = function(self)\n"
                                           "if self:nearest_player(60) then self:bite(self.keys.fear) end end,\n"
                                           "on_dawn = function() match:give() end }"},
                      {"sounds/spare.ogg", example("sounds/snuff.ogg")},
                      {"maps/torn.tmx", "\n<map"}});
    const ModFindings findings = surveyMod(mod.name);
    EXPECT_THAT(findings.errors, ElementsAre(HasSubstr("torn.tmx:2"), HasSubstr("moth.lua:2: a thing has no `bite`"),
                                             HasSubstr("moth.lua:3: bad argument")));
    EXPECT_THAT(findings.warnings,
                ElementsAre(HasSubstr("spare.ogg: no rule names it"), HasSubstr("rules.toml:3: helth")));
}

TEST_F(ModsTest, AFolderThatIsNoModOrHoldsTooMuchOrALinkIsRefused) {
    EXPECT_THAT(surveyMod(pathText(folder.path())).errors, ElementsAre(HasSubstr("mod.toml: is missing")));
    EXPECT_THAT(surveyMod("no_such_mod").errors, ElementsAre(HasSubstr("last_stand")));
    const RuleLayer big = write("big", {{"scripts/a.lua", std::string(maxScriptBytes + 1, ' ')}});
    EXPECT_THAT([&] { return loadMod(big.name); }, ThrowsMessage<BadInput>(HasSubstr("a.lua: larger than the limit")));
    SKIP_ON_WINDOWS("symbolic links for all users");
    const RuleLayer linked = write("linked", {{"scripts/a.lua", ""}});
    create_symlink(folder.write("elsewhere.lua", ""), folder / "linked/scripts/b.lua");
    EXPECT_THAT([&] { return loadMod(linked.name); }, ThrowsMessage<BadInput>(HasSubstr("b.lua: is a link")));
}

} // namespace
} // namespace stockade
