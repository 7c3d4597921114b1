#include "server/content/map_file.hpp"
#include "server/sim/combat/combat.hpp"
#include "server/sim/spawning.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

#include <set>

namespace stockade {
namespace {

using testing::HasSubstr;

const Vec2 field = centreOf(Hamlet::field);

/// The strength of the forecast at dusk, the boss apart.
float sizeOfWave(ArenaOptions options, int players = 1) {
    options.rules = std::string(Hamlet::brisk) + "themes.siege.size = 1";
    Hamlet hamlet(options);
    for (int count = 0; count < players; ++count) hamlet.join(field);
    const Forecast& forecast = hamlet.standing().forecast;
    hamlet.runTo(Phase::Night);
    float health = 0;
    for (std::size_t row = 0; row < forecast.kinds.size(); ++row) {
        const Kind& kind = hamlet.match.rules()[forecast.kinds[row]];
        if (kind.name != "warlord") health += kind.health * static_cast<float>(forecast.counts[row]);
    }
    return health;
}

/// Kills each monster as it comes, until the night is over. Gives the ticks on which they came.
std::vector<int> slayTheWave(Hamlet& hamlet) {
    std::vector<int> arrivals;
    for (; hamlet.standing().phase == Phase::Night; hamlet.step()) {
        for (Unit& unit : hamlet.world().units) {
            if (!unit.inWave) continue;
            arrivals.push_back(hamlet.match.now() - hamlet.standing().phaseBegan);
            hurt(hamlet.world(), unit, {.damage = unit.health}, {}, {});
        }
    }
    return arrivals;
}

TEST(Survival, NeedsATownCentreAndALair) {
    EXPECT_THAT([] { Arena({"L....", ".....", "....."}, {.mode = Mode::Survival}); },
                testing::ThrowsMessage<BadInput>(HasSubstr("town_centre")));
    EXPECT_THAT([] { Arena({".....", "..C..", "....."}, {.mode = Mode::Survival}); },
                testing::ThrowsMessage<BadInput>(HasSubstr("lair")));
}

TEST(Survival, NightFallsOnATimerAndIsAnnouncedWithItsDirectionAndKinds) {
    Hamlet hamlet({.rules = "survival.first_day_seconds = 10\nerrands.offered = false\nnights.1.themed = false"});
    EXPECT_EQ(hamlet.standing().forecast.lairs, std::vector{hamlet.at('L')});
    EXPECT_EQ(heardOver(hamlet, 9.9F), "");
    EXPECT_EQ(hamlet.match.creatures(), 0);
    EXPECT_EQ(heardOver(hamlet, 1), "Night 1: Eyes in the wood\nFrom the east: stalkers and swarmlings\n");
    EXPECT_LT(distance(hamlet.the("stalker").position, hamlet.at('L')), 6 * tileSize);
}

TEST(Survival, NightComesSoonerWhenAllWhoAreHereAreReady) {
    Hamlet hamlet;
    const std::array players{hamlet.join(field), hamlet.join(field), hamlet.join(field)};
    hamlet.command(players[2], SetAway{true});
    hamlet.command(players[0], ReadyOrder{});
    hamlet.run(5);
    hamlet.command(players[1], ReadyOrder{});
    hamlet.run(2);
    hamlet.command(players[1], ReadyOrder{false});
    hamlet.run(5);
    EXPECT_EQ(hamlet.standing().phase, Phase::Day);
    hamlet.command(players[1], ReadyOrder{});
    hamlet.run(3.1F);
    EXPECT_EQ(refusalOf(hamlet, players[0], ReadyOrder{}), "Night has fallen already");
}

TEST(Survival, AWaveComesInSurgesAndDawnFollowsItsLastDeath) {
    Hamlet hamlet({.startNight = 4});
    hamlet.runTo(Phase::Night);
    const Tick dusk = hamlet.match.now();
    const int announced = hamlet.standing().monstersLeft;
    const std::vector<int> arrivals = slayTheWave(hamlet);
    EXPECT_EQ(std::ssize(arrivals), announced);
    int lulls = 0;
    for (std::size_t n = 1; n < arrivals.size(); ++n) lulls += arrivals[n] - arrivals[n - 1] > ticksIn(5) ? 1 : 0;
    EXPECT_EQ(lulls, 2);
    EXPECT_EQ(hamlet.match.now() - dusk, arrivals.back() + 1);
    EXPECT_EQ(hamlet.standing().night, 5);
}

TEST(Survival, WavesGrowWithTheNightThePlayersAndTheDifficulty) {
    for (int night = 1; night < 12; ++night) {
        EXPECT_LT(sizeOfWave({.startNight = night}), sizeOfWave({.startNight = night + 1})) << night;
    }
    const float normal = sizeOfWave({.startNight = 6});
    EXPECT_GT(sizeOfWave({.startNight = 6}, 4), 1.5 * normal);
    EXPECT_LT(sizeOfWave({.difficulty = Difficulty::Easy, .startNight = 6}), normal);
    EXPECT_GT(sizeOfWave({.difficulty = Difficulty::Hard, .startNight = 6}), normal);
    Hamlet endless({.rules = Hamlet::brisk, .startNight = 100});
    endless.runTo(Phase::Night);
    EXPECT_THAT(endless.standing().monstersLeft, testing::AllOf(testing::Gt(19'000), testing::Lt(20'010)));
}

TEST(Survival, EachEarlyNightBringsANewKind) {
    std::set<KindId> met;
    for (int night = 1; night <= 5; ++night) {
        const std::size_t before = met.size();
        const Hamlet hamlet({.startNight = night});
        met.insert(hamlet.standing().forecast.kinds.begin(), hamlet.standing().forecast.kinds.end());
        EXPECT_GT(met.size(), before) << night;
    }
}

TEST(Survival, ALateNightPutsAThousandOnTheMapForFour) {
    Hamlet hamlet({.rules = "kinds.town_centre.health = 1e6", .startNight = 9});
    for (int count = 0; count < 4; ++count) hamlet.join(field);
    hamlet.runTo(Phase::Night);
    EXPECT_TRUE(hamlet.runUntil([&] { return hamlet.match.creatures() >= 1000; }, 120));
}

TEST(Survival, AnUndefendedVillageFallsAndASummaryFollows) {
    Hamlet hamlet({.rules = "kinds.town_centre.health = 100"});
    hamlet.runTo(Phase::Night);
    const std::string heard = heardOver(hamlet, 40);
    EXPECT_THAT(heard, HasSubstr("The town centre is under attack"));
    EXPECT_THAT(heard, HasSubstr("The town centre has fallen, on night 1"));
    EXPECT_EQ(hamlet.standing().outcome, Outcome::Lost);
    EXPECT_EQ(refusalOf(hamlet, hamlet.join(field), ReadyOrder{}), "The village has fallen");
    EXPECT_TRUE(hamlet.runUntil([&] { return hamlet.match.finished(); }, 30));
}

TEST(Dawn, BurnsStragglersRaisesTheFallenAndBringsWood) {
    Hamlet hamlet({.rules = Hamlet::brisk});
    const PlayerId ada = hamlet.join(field);
    const int wood = hamlet.standing().wood;
    hamlet.runTo(Phase::Night);
    maul(hamlet, hamlet[ada], 100);
    hamlet.runTo(Phase::Day);
    EXPECT_EQ(hamlet.match.creatures(), 0);
    EXPECT_EQ(hamlet[ada].health, 100);
    EXPECT_GT(hamlet.standing().wood, wood);
}

TEST(Dawn, EachPlayerPicksOneOfThreeOnce) {
    Hamlet hamlet({.rules = Hamlet::brisk});
    const PlayerId ada = hamlet.join(field);
    EXPECT_EQ(refusalOf(hamlet, ada, PickOrder{}), "That is not on offer");
    hamlet.runTo(Phase::Night);
    hamlet.runTo(Phase::Day);
    const std::vector<UpgradeId> offers = hamlet.match.character(ada).offers;
    ASSERT_EQ(std::set(offers.begin(), offers.end()).size(), 3U);
    EXPECT_EQ(refusalOf(hamlet, ada, PickOrder{UpgradeId{250}}), "That is not on offer");
    EXPECT_EQ(refusalOf(hamlet, ada, PickOrder{offers[0]}), "");
    EXPECT_EQ(refusalOf(hamlet, ada, PickOrder{offers[1]}), "That is not on offer");
    const Abilities now = hamlet.match.character(ada).abilities;
    EXPECT_THAT((std::array{now.strike, now.shoot}), testing::Contains(hamlet.match.rules()[offers[0]].weapon));
}

TEST(Survival, IsWonAfterNightTenAndEndsUnlessThePlayersGoOn) {
    for (const bool goOn : {false, true}) {
        Hamlet hamlet({.rules = Hamlet::brisk, .startNight = 10});
        const PlayerId ada = hamlet.join(field);
        hamlet.runTo(Phase::Over);
        hamlet.saveAndResume();
        EXPECT_EQ(hamlet.standing().outcome, Outcome::Won);
        hamlet.command(ada, ReadyOrder{goOn});
        EXPECT_EQ(hamlet.runUntil([&] { return hamlet.match.finished(); }, 31).has_value(), !goOn);
        EXPECT_EQ(hamlet.standing().night > 11, goOn);
    }
}

TEST(Survival, WarlordsComeOnEveryFifthNight) {
    for (int night = 1; night <= 20; ++night) {
        const Hamlet hamlet({.startNight = night});
        EXPECT_EQ(hamlet.standing().forecast.kinds.front() == hamlet.kind("warlord"), night % 5 == 0) << night;
    }
}

TEST(Mastery, ALaterStartBringsPicksWoodAndTimeToUseThem) {
    const Hamlet first({.startNight = 1});
    Hamlet later({.startNight = 7});
    EXPECT_EQ(later.standing().night, 7);
    EXPECT_GT(later.standing().wood, 5 * first.standing().wood);
    EXPECT_GT(later.standing().phaseEnds, first.standing().phaseEnds);
    const PlayerId ada = later.join(field);
    for (int pick = 0; pick < 6; ++pick) {
        ASSERT_EQ(later.match.character(ada).offers.size(), 3U);
        EXPECT_EQ(refusalOf(later, ada, PickOrder{later.match.character(ada).offers[2]}), "");
    }
    EXPECT_TRUE(later.match.character(ada).offers.empty());
}

TEST(Saving, AResumedNightHasItsVillageItsPlayersAndTheRestOfItsWave) {
    Hamlet hamlet({.computerPlayers = 1, .startNight = 5});
    hamlet.build("sawmill", {25, 10});
    const PlayerId ada = hamlet.join(field);
    grant(hamlet, ada, "heart");
    hamlet.runTo(Phase::Night);
    hamlet.run(22);
    ASSERT_EQ(hamlet.count("warlord"), 1);
    const SavedMatch saved = hamlet.match.save();
    const Standing standing = hamlet.standing();
    const OwnCharacter own = hamlet.match.character(ada);

    hamlet.saveAndResume();
    hamlet.step();
    EXPECT_TRUE(hamlet.match.warnings().empty());
    EXPECT_EQ(hamlet.standing().forecast, standing.forecast);
    EXPECT_EQ(hamlet.standing().phaseEnds, standing.phaseEnds);
    EXPECT_EQ(hamlet.standing().monstersLeft, standing.monstersLeft);
    EXPECT_EQ(hamlet.match.character(ada).abilities, own.abilities);
    EXPECT_EQ(hamlet.match.character(ada).offers, own.offers);
    EXPECT_EQ(std::ssize(slayTheWave(hamlet)), standing.monstersLeft);
    EXPECT_EQ(Match(setupOf(drawnLevel(Hamlet::meadow()), {.mode = Mode::Survival}), saved).save(), saved);
}

TEST(Saving, AResumeKeepsStrengthWhoWasSummonedAndTheWaitOfTheDowned) {
    Hamlet hamlet({.startNight = 5});
    const PlayerId ada = hamlet.join(field);
    SavedMatch saved = hamlet.match.save();
    saved.things.push_back({.kind = "swarmling",
                            .position = field,
                            .health = 1,
                            .maxHealth = 1,
                            .inWave = true,
                            .strength = 3,
                            .summoned = true});
    saved.players.at(0).health = 0;

    const Match resumed(setupOf(loadMap("starter").level, {.mode = Mode::Survival}), saved);
    const std::vector<SavedThing> things = resumed.save().things;
    EXPECT_EQ(
        std::ranges::count_if(things, [](const SavedThing& thing) { return thing.summoned && thing.strength == 3; }),
        1);
    EXPECT_EQ(resumed.character(ada).downUntil, saved.tick + ticksIn(12));
}

TEST(Saving, AResumedDayKeepsItsClock) {
    Hamlet hamlet({.startNight = 3});
    hamlet.run(5);
    const Standing standing = hamlet.standing();
    hamlet.saveAndResume();
    EXPECT_EQ(hamlet.standing(), standing);
}

} // namespace
} // namespace stockade
