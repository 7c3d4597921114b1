#include "server/content/rules/rule_tree.hpp"
#include "server/content/rules_file.hpp"
#include "shared/os/files.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/server/arena/arena.hpp"
#include "tests/support/test_files.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::shared_ptr<const Rulebook> rulesFrom(std::string_view text) { return parseRules(text, "my.toml"); }

/// Empty if the rules are taken.
std::string refusalOfRules(std::string_view text) {
    try {
        rulesFrom(text);
        return "";
    } catch (const BadInput& refusal) {
        return refusal.what();
    }
}

const Kind& kindIn(const Rulebook& book, std::string_view name) {
    return book.rules[book.rules.kindNamed(name).value()];
}

template <class Numbers>
const Numbers& tuningIn(const Rulebook& book, std::string_view name) {
    return std::get<Numbers>(book.tunings.at(rowOf(book.rules.kindNamed(name).value())));
}

std::string repeated(int times, std::string_view pattern) {
    std::string text;
    for (int n = 0; n < times; ++n) text += fmt::format(fmt::runtime(pattern), n);
    return text;
}

/// The dotted key of every number that is not in a list.
void collectNumbers(const RuleNode& table, const std::string& path, std::vector<std::string>& keys) {
    for (const RuleNode& node : table.children) {
        if (std::holds_alternative<double>(node.value)) keys.push_back(path + node.key);
        if (node.isTable()) collectNumbers(node, path + node.key + '.', keys);
    }
}

std::vector<std::string> everyNumber() {
    std::vector<std::string> keys;
    collectNumbers(parseRuleTree(loadRules()->text, "defaults"), "", keys);
    return keys;
}

TEST(Rules, ChangeOnlyTheKeysThatTheFileHas) {
    EXPECT_EQ(rulesFrom("")->text, loadRules()->text);
    const auto book = rulesFrom("[kinds.stalker]\nsight = 123.25");
    EXPECT_EQ(tuningIn<StalkerRules>(*book, "stalker").sight, 123.25F);
    EXPECT_EQ(std::regex_replace(book->text, std::regex("123\\.25"), "300"), loadRules()->text);
}

TEST(Rules, OfTheFirstReleaseOpen) {
    const auto book = loadRules(fixture("rules/v1.toml"));
    EXPECT_THAT(book->village.names, ElementsAre("Zoë", "Ægir"));
    EXPECT_EQ(book->hunt.monsterReturnSeconds, 10);
    EXPECT_EQ(kindIn(*book, "wall").cost, 3);

    const Kind& hound = kindIn(*book, "frost_stalker");
    EXPECT_EQ(hound.title, "Rime hound");
    EXPECT_EQ(hound.about, "Cold, and \"quick\".\nKeep moving.");
    EXPECT_THAT(hound.look, testing::FieldsAre("stalker", 0x80C0FF, 1.5F));
    EXPECT_EQ(hound.speed, 75) << "it takes after the stalker as the file has changed it";

    EXPECT_EQ(kindIn(*book, "ogre").title, "Ogre");
    EXPECT_EQ(kindIn(*book, "ogre").look.sprite, "lumberjack");
    EXPECT_EQ(tuningIn<BruteRules>(*book, "ogre").blow.damage, 9);
    EXPECT_EQ(kindIn(*book, "ogre").health, kindIn(*book, "brute").health);

    const Weapon& sling = book->rules[book->rules.player.shoot];
    EXPECT_EQ(sling.shots, 3);
    EXPECT_EQ(book->rules[sling.projectile].name, "pebble");
    const Weapon& sword = book->rules[book->rules.weaponNamed("flame_sword").value()];
    EXPECT_THAT(sword.look, testing::FieldsAre("sword", 0xFF8040, 1.25F));
    EXPECT_EQ(sword.damage, book->rules[book->rules.player.strike].damage);

    EXPECT_EQ(book->rules[book->rules.upgradeNamed("sling").value()].weapon, book->rules.player.shoot);
    EXPECT_EQ(book->rules[book->rules.upgradeNamed("berserk").value()].haste, 0.5F);
    EXPECT_EQ(book->rules.quests.back().goal, 11);
    EXPECT_EQ(book->survival.startingWood, 77);
    ASSERT_GE(book->survival.nights.size(), 11);
    EXPECT_EQ(book->survival.nights[10].boss, book->rules.kindNamed("ogre"));
    EXPECT_EQ(book->survival.nights[10].bands.back().count, 12);
}

TEST(Rules, AddACreatureAndAWeaponThatFightInAMatch) {
    Arena arena(openGround(20, 9), {.rules = R"(player.strike = "maul"
                                                weapons.maul = {like = "sword", damage = 7, cooldown = 5}
                                                kinds.imp = {like = "wisp", health = 50, damage = 11, cooldown = 9})"});
    const PlayerId player = arena.join({100, 140});
    const UnitHandle imp = arena.add("imp", {300, 140});
    ASSERT_TRUE(arena.runUntil([&] { return arena[player].health < 100; }, 5));
    EXPECT_EQ(arena[player].health, 89);
    arena.hold(player, {.strike = true});
    arena.run(1);
    EXPECT_EQ(arena[imp].health, 43);
}

TEST(Rules, InTheManualAreTaken) {
    const std::string page = readFile(fixture("../../docs/rules.md"), maxRulesBytes);
    int examples = 0;
    for (std::size_t start = 0; (start = page.find("```toml\n", start)) != std::string::npos; ++examples) {
        start = page.find('\n', start);
        EXPECT_EQ(refusalOfRules(page.substr(start, page.find("```", start) - start)), "");
    }
    EXPECT_GT(examples, 0);
}

TEST(Rules, DropInheritedKeysThatNoLongerApply) {
    const auto book = rulesFrom("kinds.brute.behaviour = 'wisp'\nweapons.bow.like = 'sword'");
    EXPECT_NO_THROW(tuningIn<WispRules>(*book, "brute"));
    EXPECT_EQ(kindIn(*book, "brute").look.sprite, "brute");
    EXPECT_EQ(rulesFrom(book->text)->text, book->text);
    EXPECT_THAT(refusalOfRules("[kinds.brute]\nbehaviour = 'wisp'\ndrift = 1"),
                StartsWith("my.toml:3: kinds.brute.drift"));
}

TEST(Rules, ReadTheSameHoweverTheFileWasSaved) {
    const std::string clean = readFile(fixture("rules/v1.toml"), maxRulesBytes);
    const std::string expected = rulesFrom(clean)->text;
    EXPECT_EQ(rulesFrom(expected)->text, expected) << "as a save keeps it";

    const ScratchFolder folder;
    const std::string windows = "\xEF\xBB\xBF" + std::regex_replace(clean, std::regex("\n"), "\r\n");
    EXPECT_EQ(loadRules(folder.write("mes règles/été 2.TOML", windows))->text, expected);

    const auto book = rulesFrom("[Kinds.'Town Centre']\nHEALTH = 7\n[kinds.Ice-Imp]\nLike = 'WISP'\ntint = '#a0b0c0'");
    EXPECT_EQ(kindIn(*book, "town_centre").health, 7);
    EXPECT_THAT(kindIn(*book, "ice_imp").look, testing::FieldsAre("wisp", 0xA0B0C0, 1));
}

TEST(Rules, HaveARangeForEveryNumber) {
    const std::vector<std::string> keys = everyNumber();
    ASSERT_GT(keys.size(), 100);
    for (const std::string& key : keys) {
        for (const char* value : {"nan", "-1e9", "1e12"}) {
            EXPECT_THAT(refusalOfRules(fmt::format("\n{} = {}", key, value)),
                        AllOf(StartsWith("my.toml:2: " + key + ": must be a"), HasSubstr(" from ")));
        }
    }
}

TEST(Rules, NameTheFileTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"kinds.stalker.speed = 0", "kinds.stalker.speed: must be a number from 1 to 2000, not 0"},
        {"kinds.arrow.speed = 0", "kinds.arrow.speed: must be a number from 1"},
        {"kinds.brute.health = -5", "kinds.brute.health: must be a number from 0.01 to 1000000, not -5"},
        {"kinds.brute.health = inf", "not inf"},
        {"kinds.brute.health = '40'", "not \"40\""},
        {"kinds.brute.health = 2026-01-01", "not a date"},
        {"kinds.wall.cost = 1.5", "must be a whole number"},
        {"kinds.wisp.flies = 1", "must be true or false"},
        {"kinds.wisp.tint = 'red'", "must be a colour"},
        {"kinds.wisp.tint = '#12345G'", "must be a colour"},
        {"kinds.wisp.sprite = 'stalkr'", "such as stalker"},
        {"upgrades.might.icon = 'hart'", "heart"},
        {"nights.12.monsters.wisp = 1", "[nights.11] is missing"},
        {"nights.1.monsters.stalkr = 1", "the nearest is stalker"},
        {"kinds.wisp.helth = 3", "is not a key here; the nearest is health"},
        {"kinds.wisp.title = \"\\u001B[2J\"", "\" [2J\" holds a control character"},
        {"kinds.wisp = 3", "wisp: must be a table"},
        {"kinds = [{health = 1}]", "kinds: must be a table"},
        {"kinds.imp = 3", "kinds.imp: must be a table"},
        {"kinds.imp.health = 3", "kinds.imp.behaviour: is missing"},
        {"kinds.imp.behaviour = 'fly'", "must be one of "},
        {"kinds.imp.like = 'imp'", "kinds.imp.like: must be"},
        {"kinds.'bête'.like = 'wisp'", "\"bête\": a name is"},
        {"kinds.lair.like = 'wisp'", "maps"},
        {"kinds = {Wisp.health = 1, wisp.HEALTH = 2}", "health is set twice"},
        {"kinds.scout.projectile = 'wisp'", "must be one of arrow, "},
        {"weapons.bow.hand = 'strike'", "player.shoot"},
        {"village.names = []", "must not be empty"},
        {"village.names = ['A', 2]", "only texts"},
        {"playr.turn_rate = 3", "the nearest is player"},
        {"version = 3", "later release"},
        {"kinds.wisp.health = 1,5", "saw ','"},
    };
    for (const auto& [line, cause] : mistakes) {
        EXPECT_THAT(refusalOfRules("# My rules\n" + line), AllOf(StartsWith("my.toml:"), HasSubstr(cause))) << line;
        EXPECT_THAT(refusalOfRules("# My rules\n" + line), StartsWith("my.toml:2: ")) << line;
    }
    EXPECT_THAT(refusalOfRules("village.names = [\n'A',\n2]"), StartsWith("my.toml:3: "));
    EXPECT_THAT(refusalOfRules("[kinds.spit]\n\nbehaviour = 'wisp'"), StartsWith("my.toml:3: "));
}

TEST(Rules, InAnotherEncodingAreRefusedWithTheCause) {
    using namespace std::string_literals;
    const ScratchFolder folder;
    for (const auto& [bytes, place] :
         {std::pair{"\xFF\xFE#\0\n\0"s, "my.toml:1: "}, std::pair{"\nvillage.names = ['Zo\xEB']\n"s, "my.toml:2: "}}) {
        const auto file = folder.write("my.toml", bytes);
        EXPECT_THAT([&] { return loadRules(file); },
                    testing::ThrowsMessage<BadInput>(AllOf(HasSubstr(place), HasSubstr("save it as UTF-8"))));
    }
}

// The fixture is the text in a save of the first release. A new key that has no fallback fails here.
TEST(SavedRules, OfTheFirstReleaseAreCompleteInThemselves) {
    const std::string saved = readFile(fixture("rules/v1_saved.toml"), maxRulesBytes);
    EXPECT_EQ(parseSavedRules(saved)->text, saved);
    const auto changed = loadRules(fixture("rules/v1.toml"));
    EXPECT_EQ(parseSavedRules(changed->text)->text, changed->text);
}

TEST(SavedRules, OfTheFirstReleasePlayWithNoneOfWhatCameLater) {
    const auto book = parseSavedRules(readFile(fixture("rules/v1_saved.toml"), maxRulesBytes));
    EXPECT_FALSE(book->horde.learns || book->survival.director || book->survival.errands);
    EXPECT_TRUE(std::ranges::none_of(book->survival.nights, &NightRules::themed));
    EXPECT_EQ(book->rules.darkSight, 1);
    EXPECT_EQ(tuningIn<SpitterRules>(*book, "spitter").siegeRange, 0);
}

TEST(SavedRules, OfTheSecondVersionAreCompleteInThemselves) {
    const std::string saved = readFile(fixture("rules/v2_saved.toml"), maxRulesBytes);
    EXPECT_EQ(parseSavedRules(saved)->text, saved);
    EXPECT_TRUE(parseSavedRules(saved)->horde.learns);
}

TEST(Rules, OfTheFirstReleaseKeepTheirOwnKindUnderANameThatTheDefaultsHaveTaken) {
    const auto book = rulesFrom("[kinds.guard]\nlike = 'stalker'\n[kinds.catapult]\nlike = 'tower'\ndamage = 99\n");
    EXPECT_EQ(kindIn(*book, "guard").role, Role::Monster);
    EXPECT_EQ(kindIn(*book, "guard").health, kindIn(*book, "stalker").health);
    EXPECT_EQ(tuningIn<TowerRules>(*book, "catapult").harm.splash, 0);
    EXPECT_EQ(book->rules[book->village.trades.back()].title, "Guard");
    EXPECT_EQ(kindIn(*book, "fire_catapult").improves, book->rules.kindNamed("default_catapult"));
    EXPECT_GT(tuningIn<TowerRules>(*rulesFrom("kinds.catapult.damage = 99"), "catapult").harm.splash, 0)
        << "a change is no new kind";
}

TEST(Rules, ThatListANightsMonstersGetThoseUnlessTheyAskForATheme) {
    const auto book =
        rulesFrom("nights.1.monsters.brute = 1\nnights.2 = {monsters.brute = 1, themed = true}\nnights.3.lairs = 1");
    EXPECT_FALSE(book->survival.nights[0].themed);
    EXPECT_TRUE(book->survival.nights[1].themed);
    EXPECT_TRUE(book->survival.nights[2].themed);
}

TEST(SavedRules, GainNothingFromDefaultsThatHaveChangedSince) {
    // The match began when the defaults had one night, with no stalkers, and a bow that pierced nothing.
    std::string saved = std::regex_replace(loadRules()->text, std::regex("\nnights = .*"),
                                           "\nnights = {1 = {monsters = {swarmling = 7}}}");
    saved = std::regex_replace(saved, std::regex("reach = 700, targets = 4"), "reach = 700");
    const auto longbowOf = [](const Rulebook& book) { return book.rules[book.rules.weaponNamed("longbow").value()]; };

    const auto resumed = parseSavedRules(saved);
    ASSERT_EQ(resumed->survival.nights.size(), 1);
    EXPECT_EQ(resumed->survival.nights[0].bands.size(), 1);
    EXPECT_EQ(longbowOf(*resumed).targets, 1);
    EXPECT_EQ(rulesFrom(saved)->survival.nights.size(), 10) << "as a rules file, it is laid over the defaults";
    EXPECT_EQ(longbowOf(*rulesFrom(saved)).targets, 4);
}

TEST(Rules, AreRefusedPastEachLimit) {
    const std::string wordy = "kinds.wisp.about = '" + std::string(1000, 'a') + "'\n";
    EXPECT_EQ(refusalOfRules(wordy + repeated(100, "kinds.k{}.like = 'wisp'\n")), "");
    const std::vector<std::pair<std::string, std::string>> excesses{
        {std::string(maxRulesBytes + 1, '\n'), "limit of 262144 bytes"},
        {"[" + repeated(100'000, "a.") + "a]", "limit of 10000 dots"},
        {"[" + repeated(9'999, "a.") + "a]", "limit of 8 deep"},
        {"a = " + repeated(9'999, "["), "nested"},
        {repeated(256, "k{} = 1\n"), "limit of 255"},
        {repeated(250, "kinds.k{}.like = 'wall'\n"), "limit of 255"},
        {"kinds.wisp.a = [" + repeated(100, "[1, 2, 3],") + "]", "limit of 255 values"},
        {"kinds.wisp.about = '" + std::string(1001, 'a') + "'", "limit of 1000 bytes"},
        {"kinds.wisp.about = '" + std::string(1000, '.') + "'\n" + repeated(20, "kinds.k{}.like = 'wisp'\n"),
         "written out"},
    };
    for (const auto& [text, cause] : excesses) {
        EXPECT_THAT(refusalOfRules(text), AllOf(StartsWith("my.toml:"), HasSubstr(cause)));
    }
}

} // namespace
} // namespace stockade
