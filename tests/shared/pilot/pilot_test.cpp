// The pilot's decisions, each from one scene that is made by hand. tests/server/match has pilots play whole matches.
#include "shared/pilot/aiming.hpp"
#include "shared/pilot/movement/evasion.hpp"
#include "shared/pilot/movement/pathfinder.hpp"
#include "shared/pilot/pilot.hpp"
#include "shared/pilot/tasks/survival_tasks.hpp"
#include "shared/pilot/tasks/village_plan.hpp"
#include "shared/pilot/upgrade_choice.hpp"
#include "tests/support/drawn_grid.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

constexpr KindId playerKind{0};
constexpr KindId monster{1};
constexpr KindId arrow{2};
constexpr KindId bolt{3};
constexpr KindId sawmill{4};
constexpr KindId tree{5};
constexpr WeaponId sword{0};
constexpr WeaponId bow{1};

Rules smallRules() {
    return {
        .kinds = {{.role = Role::Player, .speed = 150},
                  {.role = Role::Monster},
                  {.role = Role::Projectile, .radius = 3, .speed = 400},
                  {.role = Role::Projectile, .radius = 3, .speed = 200},
                  {.name = "sawmill", .role = Role::Building, .side = 2, .obstacle = Obstacle::Building, .cost = 10},
                  {.role = Role::Tree, .obstacle = Obstacle::Tree}},
        .weapons = {{.hand = Hand::Strike, .reach = 50}, {.hand = Hand::Shoot, .reach = 300, .projectile = arrow}},
        .player = {.kind = playerKind, .strike = sword, .shoot = bow}};
}

/// A pilot's character in the middle of an open field.
struct PilotScene : testing::Test {
    static constexpr Tile middle{20, 20};
    static constexpr Vec2 here = centreOf(middle);
    static constexpr Footprint townCentre{{18, 16}, 2};

    [[nodiscard]] Scene scene() const {
        return {now, rules, grid, standing, density, structures, units, roster, {}, &own};
    }
    UnitSighting& add(KindId kind, Vec2 offset) {
        const Serial serial{static_cast<std::uint32_t>(units.size() + 1)};
        return units.emplace_back(UnitSighting{.serial = serial, .position = here + offset, .kind = kind});
    }
    const Perception& look() {
        perception.look(scene());
        return perception;
    }
    std::optional<Foe> target() { return chooseTarget(look(), rules[sword], rules[bow]); }
    PilotTask task() { return survivalTask({scene(), look(), failedPlaces, pathfinder}, townCentre); }

    Tick now{};
    Rules rules = smallRules();
    Grid grid{40, 40};
    Standing standing;
    Density density;
    std::vector<StructureSighting> structures;
    std::vector<UnitSighting> units;
    std::vector<RosterEntry> roster;
    OwnCharacter own{.id = PlayerId{1},
                     .motion = {.position = here},
                     .abilities = {.speed = 120, .maxHealth = 10, .strike = sword, .shoot = bow},
                     .health = 10};
    Perception perception;
    FailedPlaces failedPlaces;
    Pathfinder pathfinder;
};

TEST_F(PilotScene, AttendsToTheNearestSixteenFoesAndToAnyBoss) {
    add(monster, {500, 0}).flags = static_cast<std::uint8_t>(UnitFlag::Boss);
    for (int n = 30; n > 0; --n) add(monster, {10 * static_cast<float>(n), 0});
    const std::span<const Foe> foes = look().foes();
    ASSERT_EQ(foes.size(), 17U);
    EXPECT_EQ(foes[0].distance, 10);
    EXPECT_EQ(foes[15].distance, 160);
    EXPECT_TRUE(foes[16].boss);
}

TEST_F(PilotScene, EstimatesAFoesVelocityFromTwoLooks) {
    add(monster, {100, 0});
    EXPECT_EQ(look().foes()[0].velocity, Vec2{});
    units[0].position.y += 6;
    now = now + 6;
    EXPECT_LT(distance(look().foes()[0].velocity, {0, 60}), 0.01F);
}

TEST_F(PilotScene, TakesAnotherPlayerForAFoeOnlyAmongRivals) {
    add(playerKind, {100, 0}).player = PlayerId{2};
    EXPECT_FALSE(target());
    standing.features.rivals = true;
    EXPECT_TRUE(target());
}

TEST_F(PilotScene, TargetsNothingBehindAWallOrOutOfReach) {
    add(monster, {100, 0});
    add(monster, {0, 301});
    grid.setObstacle(middle + Tile{1, 0}, Obstacle::Wall);
    EXPECT_FALSE(target());
}

TEST_F(PilotScene, TargetsABossUnlessAMonsterIsWithinReachOfABlow) {
    add(monster, {200, 0}).flags = static_cast<std::uint8_t>(UnitFlag::Boss);
    add(monster, {0, 100});
    EXPECT_TRUE(target().value().boss);
    add(monster, {-40, 0});
    EXPECT_EQ(target().value().distance, 40);
}

TEST_F(PilotScene, StepsOutOfAMonstersShotButNotATowers) {
    const EvasionGoal stay{.spacing = 26};
    add(arrow, {-100, 0});
    EXPECT_FALSE(evade(scene(), look(), stay));
    add(bolt, {-100, 0});
    EXPECT_GT(std::abs(evade(scene(), look(), stay).value().direction.y), 0.9F);
}

TEST_F(PilotScene, ChopsUntilItCanBuildAndLeavesBothToFightOrRevive) {
    using enum PilotTask::Type;
    EXPECT_EQ(task().type, Wait);

    const Tile trunk{26, 20};
    structures.push_back({.kind = tree, .corner = trunk});
    EXPECT_EQ(task().type, Work);
    EXPECT_EQ(task().place, boxOf(trunk));

    add(monster, {0, 100});
    EXPECT_EQ(task().type, Fight);

    units.clear();
    standing.wood = 10;
    EXPECT_EQ(task().type, Build);
    EXPECT_EQ(task().order.kind, sawmill);

    roster.push_back({.id = PlayerId{2}, .computer = true, .down = true, .position = here + Vec2{0, 200}});
    EXPECT_EQ(task().type, Work);
    EXPECT_EQ(task().place.centre(), roster[0].position);
}

TEST_F(PilotScene, AvoidsAPlaceWhereItFailedForTwentySeconds) {
    const Tile trunk{26, 20};
    structures.push_back({.kind = tree, .corner = trunk});
    failedPlaces.add(centreOf(trunk), now);
    failedPlaces.expire(now + ticksIn(19));
    EXPECT_EQ(task().type, PilotTask::Type::Wait);
    failedPlaces.expire(now + ticksIn(20));
    EXPECT_EQ(task().type, PilotTask::Type::Work);
}

TEST_F(PilotScene, PlansOneSawmillWithAFreeTileAllRoundIt) {
    grid.setObstacle(townCentre, Obstacle::Building);
    const BuildOrder order = nextBuilding({scene(), look(), failedPlaces, pathfinder}, townCentre).value();
    Footprint{order.corner - Tile{1, 1}, 4}.forEachTile([&](Tile tile) { EXPECT_FALSE(townCentre.contains(tile)); });
    structures.push_back({.kind = order.kind, .corner = order.corner});
    EXPECT_FALSE(nextBuilding({scene(), look(), failedPlaces, pathfinder}, townCentre));
}

TEST_F(PilotScene, PicksTheUpgradeThatIsClearlyBest) {
    rules.upgrades = {{.work = 0.1F}, {.damage = 0.5F}, {.dash = 0.1F}};
    own.offers = {UpgradeId{0}, UpgradeId{1}, UpgradeId{2}};
    Random random(1);
    for (int pick = 0; pick < 20; ++pick) EXPECT_EQ(chooseUpgrade(rules, own, random), UpgradeId{1});
}

TEST_F(PilotScene, ShootsAtAMonsterAndClosesInButIsIdleWhileDown) {
    add(monster, {0, 200});
    Pilot pilot(0);
    const PlayerInput input = pilot.move(scene()).input;
    EXPECT_TRUE(input.shoot);
    EXPECT_FALSE(input.strike);
    EXPECT_NEAR(input.aimDegrees(), 90, 2.5);
    EXPECT_EQ(input.moveY, 127);

    own.downUntil = now + 100;
    EXPECT_EQ(pilot.move(scene()).input, PlayerInput{});
}

TEST(Aiming, AShotAndItsTargetReachTheInterceptionTogether) {
    const Vec2 target{200, 50};
    const Vec2 velocity{-30, 80};
    const Vec2 meeting = interception({}, 400, target, velocity);
    EXPECT_LT(distance(target + velocity * (length(meeting) / 400), meeting), 0.01F);
    EXPECT_EQ(interception({}, 50, target, velocity), target);
}

TEST(Pathfinder, GoesRoundAWallOrToTheNearBankOfWater) {
    const Drawing drawing{"A.#.B.~.C", //
                          "..#...~..", //
                          "......~.."};
    const Grid grid = drawnGrid(drawing);
    const auto at = [&](char letter) { return centreOf(tileMarked(drawing, letter)); };
    Pathfinder pathfinder;
    PathFollower follower;
    Vec2 position = at('A');
    ASSERT_TRUE(follower.setGoal(pathfinder, grid, {}, position, at('B'), 0));
    for (int tick = 0; tick < 200; ++tick) position = slide(grid, position, follower.heading(position, 2) * 2, {});
    EXPECT_LE(distance(position, at('B')), 2);

    EXPECT_TRUE(pathfinder.find(grid, {}, at('A'), at('C'), 0).empty());
    const std::vector<Vec2> toBank = pathfinder.find(grid, {}, at('A'), at('C'), 4 * tileSize);
    ASSERT_FALSE(toBank.empty());
    EXPECT_EQ(toBank.back(), centreOf({5, 0}));
}

} // namespace
} // namespace stockade
