#include "server/sim/combat/combat.hpp"
#include "shared/nav/fields/horde_routes.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

#include <set>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The short way runs east under two towers, and the long way loops round to the south.
const Drawing twoWays{
    "##########################################################",
    "#.......######################Y##Y################.......#",
    "#...C................................................L...#",
    "#...........................x............................#",
    "#.......##########################################.......#",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##...################################################...##",
    "##..........................y...........................##",
    "##......................................................##",
    "##########################################################",
};

const std::string swarmNights = R"(
    kinds.town_centre.health = 1e6
    survival = { first_day_seconds = 1, day_seconds = 1 }
    waves = { linger_seconds = 45, rout_share = 0 }
    horde.scouts = 0
    nights.1.monsters = { stalker = 0, swarmling = 40 }
    nights.2.monsters = { stalker = 0, spitter = 0, swarmling = 40 }
    nights.3.monsters = { stalker = 0, spitter = 0, wisp = 0, scout = 0, swarmling = 40 }
)";

/// Plays a night, and gives the share of its forty swarmlings that took the long way.
double shareGoingRound(Arena& arena) {
    const Standing& standing = arena.match.standing();
    arena.runUntil([&] { return standing.phase == Phase::Night; }, 10);
    std::set<Serial> round;
    for (; standing.phase == Phase::Night; arena.step()) {
        for (const Unit& unit : arena.world().units) {
            if (within(unit.position, arena.at('y'), 3 * tileSize)) round.insert(unit.serial);
        }
    }
    return static_cast<double>(round.size()) / 40;
}

TEST(Horde, TakesTheOtherWayOnceTheShortOneHasCostItDear) {
    Arena arena(twoWays, {.rules = swarmNights, .mode = Mode::Survival});
    EXPECT_EQ(shareGoingRound(arena), 0) << "it knows nothing of the towers yet";
    EXPECT_THAT(arena.match.belief().towers, Not(IsEmpty()));
    EXPECT_GE(shareGoingRound(arena), 0.5);
    EXPECT_GE(shareGoingRound(arena), 0.5);
}

TEST(Horde, ThatDoesNotLearnKeepsToTheShortWay) {
    Arena arena(twoWays, {.rules = swarmNights + "horde.learns = false", .mode = Mode::Survival});
    for (int night = 1; night <= 3; ++night) EXPECT_EQ(shareGoingRound(arena), 0) << night;
    EXPECT_EQ(arena.match.belief(), HordeBelief());
}

TEST(Horde, ForgetsWhatItDoesNotSeeAgain) {
    Arena arena(twoWays, {.rules = swarmNights + "horde.fade = 0", .mode = Mode::Survival});
    shareGoingRound(arena);
    EXPECT_GE(shareGoingRound(arena), 0.5);
    EXPECT_EQ(shareGoingRound(arena), 0);
}

TEST(Horde, ItsMemoryIsSavedAndBuildersAreShownTheRouteThatItLeadsTo) {
    const ArenaOptions options{.rules = swarmNights, .mode = Mode::Survival};
    Arena arena(twoWays, options);
    const auto passes = [&](const Match& match, char letter) {
        const Scene scene{
            match.now(), match.rules(), match.grid(),   match.standing(), match.density(), match.structures(), {}, {},
            {},          nullptr,       &match.belief()};
        return std::ranges::any_of(hordeRoutes(scene).at(0).tiles,
                                   [&](Tile tile) { return within(centreOf(tile), arena.at(letter), 2 * tileSize); });
    };
    EXPECT_TRUE(passes(arena.match, 'x'));
    shareGoingRound(arena);

    const Match resumed(setupOf(drawnLevel(twoWays), options), arena.match.save());
    EXPECT_EQ(resumed.belief(), arena.match.belief());
    EXPECT_TRUE(passes(resumed, 'y'));
}

TEST(Horde, LearnsNothingFromADeathThatNoneOfItSaw) {
    for (const int swarmlings : {1, 8}) {
        const std::string rules = R"(
            kinds.town_centre.health = 1e6
            survival = { first_day_seconds = 1, skipped_night_seconds = 0 }
            horde.scouts = 0
            [nights.4]
            surges = 1
            toughness = 1
            monsters = { stalker = 0, scout = 0, ranger = 0, brute = 0, swarmling = )";
        Arena arena(twoWays,
                    {.rules = rules + std::to_string(swarmlings) + " }", .mode = Mode::Survival, .startNight = 4});
        ASSERT_TRUE(arena.runUntil([&] { return arena.match.standing().night == 5; }, 90));
        EXPECT_EQ(arena.match.belief().danger.cells.empty(), swarmlings == 1);
    }
}

/// A day on which one scout comes from the lair in the east.
class ScoutedHamlet : public Hamlet {
public:
    ScoutedHamlet()
        : Hamlet({.rules = "survival.first_day_seconds = 70\nhorde = { scouts = 1, scouts_from_night = 1 "
                           "}\nerrands.guards = 0"}) {}
};

TEST(Scout, TellsTheHordeOfTheTowersThatItSawOnceItIsHome) {
    ScoutedHamlet hamlet;
    hamlet.build("tower", Hamlet::middle + Tile{6, 0});
    hamlet.build("tower", Hamlet::middle + Tile{-28, 0});
    hamlet.build("spikes", Hamlet::middle + Tile{8, 6});
    EXPECT_THAT(heardOver(hamlet, 14), HasSubstr("A scout is spying from the east"));
    EXPECT_THAT(hamlet.match.belief().towers, IsEmpty());
    EXPECT_THAT(heardOver(hamlet, 30), HasSubstr("A scout got away: they know of the tower in the east"));
    EXPECT_THAT(hamlet.match.belief().towers, testing::ElementsAre(centreOf(Hamlet::middle + Tile{6, 0})));
    EXPECT_GT(hamlet.match.belief().danger.at(Hamlet::middle + Tile{10, 0}), 0);
    EXPECT_EQ(hamlet.match.belief().danger.at(Hamlet::middle + Tile{-24, 0}), 0);
    EXPECT_EQ(hamlet.count("scout"), 0);
}

TEST(Scout, ThatIsKilledTellsNothing) {
    ScoutedHamlet hamlet;
    hamlet.build("tower", Hamlet::middle + Tile{6, 0});
    ASSERT_TRUE(
        hamlet.runUntil([&] { return hamlet.count("scout") > 0 && hamlet.the("scout").state == State::Report; }, 40));
    hurt(hamlet.world(), hamlet.the("scout"), {.damage = 3}, {}, {});
    EXPECT_THAT(heardOver(hamlet, 30), HasSubstr("The scout is dead"));
    EXPECT_THAT(hamlet.match.belief().towers, IsEmpty());
    EXPECT_THAT(hamlet.match.belief().danger.cells, IsEmpty());
}

TEST(Scout, TakesADecoyForATowerAndSeesWhereOneHasGone) {
    ScoutedHamlet hamlet;
    hamlet.world().memory.towers.push_back({hamlet.kind("tower"), centreOf(Hamlet::middle + Tile{7, 1})});
    hamlet.build("decoy", Hamlet::middle + Tile{6, 0});
    hamlet.run(45);
    EXPECT_THAT(hamlet.match.belief().towers, testing::ElementsAre(centreOf(Hamlet::middle + Tile{6, 0})));
}

} // namespace
} // namespace stockade
