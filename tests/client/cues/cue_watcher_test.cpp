#include "tests/client/test_scene/test_scene.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using enum Cue::Type;
using Types = std::vector<Cue::Type>;

class Cues : public testing::Test, protected TestScene {
protected:
    Types happened(int ticks = 1) {
        Types types;
        for (const Cue& cue : advance(ticks)) types.push_back(cue.type);
        return types;
    }
};

TEST_F(Cues, WhatWasThereAtFirstDidNotJustHappen) {
    add("brute").health = 0.5F;
    build("wall", {3, 3});
    standing.phase = Phase::Night;
    EXPECT_EQ(happened(), Types{});
    EXPECT_EQ(happened(), Types{});
}

TEST_F(Cues, AUnitThatComesIntoViewHurtWasNotJustHit) {
    advance();
    add("brute").health = 0.5F;
    EXPECT_EQ(happened(), Types{});
}

TEST_F(Cues, OnlyTheFirstWoundBreaksArmourAndHealingIsQuiet) {
    UnitSighting& ranger = add("ranger");
    advance();
    ranger.health = 0.5F;
    EXPECT_EQ(happened(), (Types{Hurt, FirstWound}));
    ranger.health = 0.2F;
    EXPECT_EQ(happened(), Types{Hurt});
    ranger.health = 0.3F;
    EXPECT_EQ(happened(), Types{});
}

TEST_F(Cues, APlayersAttackNamesTheWeaponInThatHand) {
    UnitSighting& ada = join("Ada");
    roster[0].strike = weapon("axe");
    roster[0].shoot = weapon("crossbow");
    ada.attacks = 3;
    advance();

    ada.attacks = 0; // The count wraps.
    const Cue blow = advance().at(0);
    EXPECT_EQ(blow.type, Strike);
    EXPECT_EQ(blow.weapon, weapon("axe"));
    EXPECT_TRUE(blow.own);

    ada.attacks = 1;
    ada.flags = static_cast<std::uint8_t>(UnitFlag::Shooting);
    const Cue shot = advance().at(0);
    EXPECT_EQ(shot.type, Shot);
    EXPECT_EQ(shot.weapon, weapon("crossbow"));
}

TEST_F(Cues, AStrokeOfWorkIsNoBlow) {
    join("Ada").flags = static_cast<std::uint8_t>(UnitFlag::Working);
    add("lumberjack");
    advance();
    for (UnitSighting& unit : units) ++unit.attacks;
    EXPECT_EQ(happened(), (Types{Chop, Chop}));
}

TEST_F(Cues, WorkAtAQuarryIsHewingAndAGuardShoots) {
    build("quarry", {10, 10});
    join("Ada", centreOf({12, 10})).flags = static_cast<std::uint8_t>(UnitFlag::Working);
    add("quarrier");
    add("guard");
    advance();
    for (UnitSighting& unit : units) ++unit.attacks;
    EXPECT_EQ(happened(), (Types{Hew, Hew, Shot}));
}

TEST_F(Cues, OnlyAVillagerDeliversAndOnlyAMonsterAbducts) {
    join("Ada");
    add("wisp");
    add("quarrier");
    advance();
    for (UnitSighting& unit : units) unit.flags = static_cast<std::uint8_t>(UnitFlag::Carrying);
    EXPECT_EQ(happened(), Types{Abducted});
    for (UnitSighting& unit : units) unit.flags = 0;
    EXPECT_EQ(happened(), Types{Delivered});
}

TEST_F(Cues, AShotIsATowersOnlyIfItFliesStraightFromIt) {
    const StructureSighting tower = build("ballista_tower", {10, 10});
    build("tower", {9, 10});
    advance();
    add("arrow", centreOf(tower.corner) + Vec2{20, 0}).facing = 90;
    add("arrow", centreOf(tower.corner) + Vec2{20, 0}).player = PlayerId{0};
    EXPECT_EQ(happened(), Types{});
    add("javelin", centreOf(tower.corner) + Vec2{20, 0});
    const Cue launch = advance().at(0);
    EXPECT_EQ(launch.type, Launch);
    EXPECT_EQ(launch.tower, tower);
    remove(2, true);
    EXPECT_EQ(advance().at(0).tower, tower);
}

TEST_F(Cues, OnlyAnImprovementOnTheSameCornerReplacesWhatFell) {
    build("wall", {3, 3});
    advance();
    structures.clear();
    build("stone_wall", {3, 3});
    EXPECT_EQ(happened(), Types{Improved});
    structures.clear();
    build("wall", {3, 3});
    EXPECT_EQ(happened(), (Types{Built, Destroyed}));
    structures.clear();
    build("stone_wall", {4, 3});
    EXPECT_EQ(happened(), (Types{Built, Destroyed}));
}

TEST_F(Cues, ATorchGoesOutAndIsLitAgain) {
    StructureSighting& torch = build("torch", {3, 3});
    advance();
    for (const auto& [health, cue] : {std::pair{0.9F, Damaged}, {0.25F, Doused}, {1.0F, Kindled}}) {
        torch.health = health;
        EXPECT_EQ(happened(), Types{cue});
    }
}

TEST_F(Cues, TheAlarmAndTheWinOfAnErrandComeOnce) {
    standing.errand = Errand{};
    advance();
    standing.errand->alarmed = true;
    EXPECT_EQ(happened(), Types{Alarm});
    standing.errand->outcome = Outcome::Won;
    EXPECT_EQ(happened(), Types{ErrandWon});
    EXPECT_EQ(happened(), Types{});
}

TEST_F(Cues, APlayerGoesDownAndIsRevived) {
    UnitSighting& ada = join("Ada");
    advance();
    ada.health = 0;
    ada.state = State::Down;
    EXPECT_EQ(happened(), Types{Downed});
    ada.health = 0.5F;
    ada.state = State::Idle;
    EXPECT_EQ(happened(), Types{Revived});
}

TEST_F(Cues, OnlyAViolentEndIsADeathOrAnImpact) {
    for (const char* name : {"stalker", "arrow", "lumberjack"}) add(name);
    advance();
    remove(2, false);
    remove(1, true);
    remove(0, true);
    EXPECT_EQ(happened(), (Types{Impact, Death}));
}

TEST_F(Cues, AWarlordWindsUpRoarsAndCharges) {
    UnitSighting& warlord = add("warlord");
    advance();
    for (const auto& [state, type] : {std::pair{State::WindUp, WindUp}, {State::Charge, Dash}, {State::Summon, Roar}}) {
        warlord.state = state;
        EXPECT_EQ(happened(), Types{type});
    }
}

TEST_F(Cues, ABuildingRisesIsHitIsMendedAndFalls) {
    advance();
    StructureSighting& house = build("house", {2, 2});
    const Cue built = advance().at(0);
    EXPECT_EQ(built.type, Built);
    EXPECT_EQ(built.position, cornerOf({3, 3}));
    house.health = 0.5F;
    EXPECT_EQ(happened(), Types{Damaged});
    house.health = 0.7F;
    EXPECT_EQ(happened(), Types{Repaired});
    structures.clear();
    EXPECT_EQ(happened(), Types{Destroyed});
}

TEST_F(Cues, StructuresThatChangePlacesInTheListAreUnharmed) {
    for (int x = 0; x < 4; ++x) build("tree", {x, 0});
    advance();
    const Serial felled = structures[0].serial;
    structures[0] = structures.back();
    structures.pop_back();
    const std::vector<Cue> cues = advance();
    ASSERT_EQ(cues.size(), 1U);
    EXPECT_EQ(cues[0].type, Destroyed);
    EXPECT_EQ(cues[0].serial, felled);
}

TEST_F(Cues, DuskAndDawnAreMarked) {
    advance();
    standing.phase = Phase::Night;
    EXPECT_EQ(happened(), Types{Dusk});
    standing.phase = Phase::Day;
    EXPECT_EQ(happened(), Types{Dawn});
}

TEST_F(Cues, AJumpInTimeEitherWayIsQuiet) {
    add("brute");
    advance(1000);
    for (const int ticks : {600, -600}) {
        units[0].health /= 2;
        build("wall", {ticks > 0 ? 1 : 2, 1});
        EXPECT_EQ(happened(ticks), Types{});
        EXPECT_EQ(happened(), Types{});
    }
}

} // namespace
} // namespace stockade
