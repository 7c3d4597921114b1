#include "server/content/mutators.hpp"
#include "server/content/rules_file.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

float healthOf(const Rulebook& book, std::string_view kind) {
    return book.rules[book.rules.kindNamed(kind).value()].health;
}

TEST(Mutators, EachLoadsNamesItselfAndOutlivesASave) {
    const std::vector<Mutator> mutators = listMutators();
    ASSERT_GE(mutators.size(), 8U);
    for (const Mutator& mutator : mutators) {
        const auto book = parseSavedRules(loadRules(mutatorFile(mutator.name))->text);
        ASSERT_EQ(book->rules.mutators.size(), 1U) << mutator.name;
        EXPECT_EQ(book->rules.mutators[0].name, mutator.name);
        EXPECT_EQ(book->rules.scoreFactor(), mutator.score);
        EXPECT_NE(mutator.score, 1);
    }
}

TEST(Mutators, AddUp) {
    const auto book =
        parseSavedRules(loadRules(std::array{mutatorFile("IronHide"), mutatorFile("rotten timber")})->text);
    EXPECT_FLOAT_EQ(healthOf(*book, "brute"), healthOf(*loadRules(), "brute") * 1.3F);
    EXPECT_FLOAT_EQ(healthOf(*book, "wall"), healthOf(*loadRules(), "wall") * 0.6F);
    EXPECT_FLOAT_EQ(book->rules.scoreFactor(), book->rules.mutators.at(0).score * book->rules.mutators.at(1).score);
}

TEST(Mutators, OnOneFactorMultiply) {
    const auto book = loadRules(std::array{mutatorFile("ironhide"), mutatorFile("fair_weather")});
    EXPECT_FLOAT_EQ(healthOf(*book, "brute"), healthOf(*loadRules(), "brute") * 1.3F * 0.7F);
}

TEST(Mutators, AnUnknownOneIsRefusedWithTheList) {
    EXPECT_THAT([] { std::ignore = mutatorFile("../default"); }, ThrowsMessage<BadInput>(HasSubstr("swift, teeming")));
}

TEST(RulesInLayers, TheLaterWinsAndMayBuildOnTheEarlier) {
    const auto book = parseRules(std::array{RulesText{"kinds.hound = { like = 'stalker', health = 7 }", "a.toml"},
                                            RulesText{"kinds.hound.health = 9\nkinds.pup.like = 'hound'", "b.toml"}});
    EXPECT_EQ(healthOf(*book, "pup"), 9);
}

TEST(RulesInLayers, AMistakeIsBlamedOnItsOwnFileWhateverComesAfter) {
    const std::array layers{RulesText{"\nkinds.brute.helth = 7", "a.toml"},
                            RulesText{"kinds.brute.speed = 9", "b.toml"}};
    EXPECT_THAT([&] { std::ignore = parseRules(layers); },
                ThrowsMessage<BadInput>(HasSubstr("a.toml:2: kinds.brute.helth")));
}

TEST(RulesOfVersion1, KeepAnUpgradeWhoseNameTheDefaultsHaveTaken) {
    const auto book = parseRules("upgrades.thorns = { about = 'Mine.', icon = 'might', damage = 0.5 }", "old.toml");
    const Rules& rules = book->rules;
    const UpgradeId own = rules.upgradeNamed("thorns").value();
    EXPECT_FALSE(book->cards[rowOf(own)].perks.any());
    EXPECT_EQ(rules[rules.roles.at(0).kit.at(1)].name, "default_thorns");
}

TEST(LastNight, ShortensAMatch) {
    const auto book = parseRules("survival.last_night = 3", "short.toml");
    EXPECT_EQ(parseSavedRules(book->text)->survival.nights.size(), 3U);
    EXPECT_EQ(book->rules.story.size(), 3U);
}

} // namespace
} // namespace stockade
