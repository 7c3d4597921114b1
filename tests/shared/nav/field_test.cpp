#include "shared/math/angle.hpp"
#include "shared/nav/fields/distance_field.hpp"
#include "shared/nav/fields/flow_field.hpp"
#include "shared/nav/steering.hpp"
#include "shared/world/tick.hpp"
#include "tests/shared/nav/reference.hpp"
#include "tests/support/drawn_grid.hpp"

#include <gtest/gtest.h>

#include <utility>

namespace stockade {
namespace {

constexpr Body monster{12, Mover::Monster};

FlowField flowTo(const Grid& grid, std::vector<Footprint> goals, Body body = monster, const BreachCost& breach = {}) {
    FlowField field(body);
    field.begin(goals);
    while (field.building()) field.advance(grid, breach, 100);
    return field;
}

struct March {
    Vec2 end;
    int ticks = 0;
    float slowest = 1; ///< The least share of a step that collision left.
};

/// Follows a field at a pixel a tick until it ends or is barred.
March march(const Grid& grid, const FlowField& field, Body body, Vec2 from) {
    March walk{from};
    for (; walk.ticks < 20'000 && field.direction(walk.end) != Vec2{} && !field.barrier(grid, walk.end); ++walk.ticks) {
        const Vec2 next = slide(grid, walk.end, field.direction(walk.end), body);
        walk.slowest = std::min(walk.slowest, distance(std::exchange(walk.end, next), next));
    }
    return walk;
}

TEST(FlowField, BringsEveryBodyThatCanReachTheGoalThereWithoutCatchingOnACorner) {
    Random random(1);
    for (int scene = 0; scene < 120; ++scene) {
        const Body body{std::array{8.0F, 12.0F, 15.0F, 44.0F}[scene % 4], Mover::Monster};
        const Grid grid = rockyGrid(30, 24, random.between(0, body.radius > 16 ? 0.05F : 0.35F), 1 + scene % 3, random);
        const Tile goal = tileAt(*anySpot(grid, body, random));
        const FlowField field = flowTo(grid, {{goal}}, body);
        const std::vector<double> distances = distancesFrom(grid, goal, body);
        for (int walker = 0; walker < 15; ++walker) {
            const Vec2 spot = *anySpot(grid, body, random);
            const Vec2 from = marginOf(body) > 0 ? centreOf(tileAt(spot)) : spot;
            const double far = distances[grid.indexOf(tileAt(from))];
            if (body.radius <= 16) {
                ASSERT_EQ(field.cost(tileAt(from)).has_value(), far != noRoute);
            }
            if (far == noRoute) continue;
            const March walk = march(grid, field, body, from);
            ASSERT_TRUE(squareRound(goal, marginOf(body)).contains(tileAt(walk.end))) << "scene " << scene;
            ASSERT_LT(walk.ticks, (far * 1.2 + 1) * tileSize) << "scene " << scene;
            ASSERT_GT(walk.slowest, 0.6) << "scene " << scene;
        }
    }
}

TEST(FlowField, NoTwoNeighboursPointIntoEachOtherOnARidge) {
    Random random(5);
    for (int scene = 0; scene < 60; ++scene) {
        const Grid grid = rockyGrid(40, 40, 0.15F, 1 + scene % 2, random);
        const FlowField field = flowTo(grid, {{anyTile(grid, random)}, {anyTile(grid, random)}});
        Footprint{{0, 0}, 40}.forEachTile([&](Tile tile) {
            for (const Tile step : compass) {
                const Vec2 across = normalised(cornerOf(step));
                const bool there = dot(field.direction(centreOf(tile)), across) > 0.95F;
                ASSERT_FALSE(there && dot(field.direction(centreOf(tile + step)), across) < -0.95F)
                    << "scene " << scene;
            }
        });
    }
}

TEST(FlowField, HeadingsLeadDownhillAndCutNoCorner) {
    Random random(2);
    const Grid grid = rockyGrid(60, 60, 0.25F, 2, random);
    const WalkMap map(grid, monster);
    const FlowField field = flowTo(grid, {{tileAt(*map.nearestFree({960, 960}, 500))}});
    int led = 0;
    Footprint{{0, 0}, 60}.forEachTile([&](Tile tile) {
        const int heading = field.heading(tile);
        ASSERT_EQ(heading != FlowField::nowhere, field.cost(tile) > 0);
        if (heading == FlowField::nowhere) return;
        ASSERT_NE(map.moves(tile) & (1U << heading), 0U);
        ASSERT_LT(field.cost(tile + compass[heading]), field.cost(tile));
        ++led;
    });
    EXPECT_GT(led, 2000);
}

TEST(FlowField, CrossesOpenGroundAtAnyAngle) {
    const Grid grid(101, 101);
    const Vec2 goal = centreOf({50, 50});
    const FlowField field = flowTo(grid, {{tileAt(goal)}});
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const Tile tile = tileAt(goal + directionOf(static_cast<float>(degrees)) * 1400);
        EXPECT_NEAR(turnBetween(angleOf(field.direction(centreOf(tile))), angleOf(goal - centreOf(tile))), 0, 6);
        EXPECT_NEAR(*field.cost(tile), distance(goal, centreOf(tile)) / tileSize, 2);
    }
}

TEST(FlowField, LeadsToTheNearestOfSeveralGoals) {
    const Grid grid(21, 1);
    const FlowField field = flowTo(grid, {{{0, 0}}, {{20, 0}}, {{99, 99}}});
    EXPECT_EQ(field.heading({9, 0}), 4);
    EXPECT_EQ(field.heading({11, 0}), 0);
    EXPECT_EQ(field.cost({14, 0}), 6);
}

const Drawing sealedVillage{"A............", //
                            "...WWWWWWW...", //
                            "...W.....W...", //
                            "...W.HH..W...", //
                            "...W.HH..G...", //
                            "...W.....W...", //
                            "...WWWWWWW...", //
                            "............."};

TEST(FlowField, ASealedVillageIsBreachedAtItsCheapestPoint) {
    Grid grid = drawnGrid(sealedVillage);
    const Footprint hall{{5, 3}, 2};
    const auto gateIsWeak = [&](Tile tile) { return grid.obstacle(tile) == Obstacle::Gate ? 20.0F : 60.0F; };
    const FlowField field = flowTo(grid, {hall}, monster, gateIsWeak);
    const Vec2 atGate = march(grid, field, monster, centreOf({0, 0})).end;
    ASSERT_EQ(field.barrier(grid, atGate), (Tile{9, 4}));
    EXPECT_NEAR(*field.cost({10, 4}), 24, 0.1);

    grid.setObstacle(Tile{9, 4}, Obstacle::None);
    const auto last = field.barrier(grid, march(grid, field, monster, atGate).end);
    EXPECT_TRUE(last && hall.contains(*last));
}

TEST(FlowField, WallsAreClosedWithoutABreachCostAndWalkedRoundWhenThatIsCheaper) {
    Grid grid = drawnGrid(sealedVillage);
    EXPECT_EQ(flowTo(grid, {{{7, 3}}}).cost({0, 0}), std::nullopt);
    grid.setObstacle(Tile{9, 4}, Obstacle::None);
    const FlowField field = flowTo(grid, {{{7, 3}}}, monster, [](Tile) { return 1e30F; });
    EXPECT_EQ(tileAt(march(grid, field, monster, centreOf({0, 0})).end), (Tile{7, 3}));
}

TEST(FlowField, ALargeBodyBreaksAsManyWallsAsItIsWide) {
    const Body giant{44, Mover::Monster};
    Grid grid(15, 7);
    for (int y = 0; y < 7; ++y) grid.setObstacle(Tile{6, y}, Obstacle::Wall);
    const FlowField field = flowTo(grid, {{{12, 3}}}, giant, [](Tile) { return 10.0F; });
    Vec2 position = centreOf({1, 3});
    int broken = 0;
    while (const auto wall = field.barrier(grid, position = march(grid, field, giant, position).end)) {
        grid.setObstacle(*wall, Obstacle::None);
        ++broken;
    }
    EXPECT_EQ(broken, 3);
    EXPECT_EQ(tileAt(position), (Tile{11, 3}));
}

TEST(FlowField, ReadersSeeTheOldFieldUntilTheNewIsWhole) {
    const Grid grid(40, 40);
    FlowField field(monster);
    EXPECT_EQ(field.direction({50, 50}), Vec2{});
    field = flowTo(grid, {{{0, 20}}});
    field.begin(std::array{Footprint{{39, 20}}});
    int slices = 0;
    for (; field.building(); ++slices) {
        ASSERT_EQ(field.heading({38, 20}), 4);
        ASSERT_LE(field.advance(grid, {}, 100), 100 + 21);
    }
    EXPECT_GE(slices, 16);
    EXPECT_EQ(field.heading({38, 20}), 0);
}

TEST(FlowField, ABodyWhereATreeHasJustFallenFindsItsWayBack) {
    Grid grid = drawnGrid({"....", "..T."});
    const FlowField field = flowTo(grid, {{{0, 0}}});
    grid.setObstacle(Tile{2, 1}, Obstacle::None);
    EXPECT_EQ(tileAt(march(grid, field, monster, centreOf({2, 1})).end), (Tile{0, 0}));
}

TEST(DistanceField, CountsFourConnectedStepsAsItsRootMoves) {
    Random random(3);
    Grid grid = rockyGrid(30, 30, 0.25F, 2, random);
    WalkMap map(grid, monster);
    DistanceField field;
    for (int move = 0; move < 10; ++move) {
        grid.setObstacle(anyTile(grid, random), Obstacle::Wall);
        map.refresh(grid);
        const Tile root = tileAt(*anySpot(grid, monster, random));
        while (const int work = field.follow(map, root, 64)) ASSERT_LE(work, 64);
        const std::vector<double> distances = distancesFrom(grid, root, monster, false);
        Footprint{{0, 0}, 30}.forEachTile([&](Tile tile) {
            const auto steps = field.steps(tile);
            ASSERT_EQ(steps ? *steps : noRoute, distances[grid.indexOf(tile)]);
            ASSERT_EQ(field.next(tile).has_value(), steps > 0);
            if (steps > 0) {
                ASSERT_EQ(field.steps(*field.next(tile)), *steps - 1);
            }
        });
    }
}

TEST(DistanceField, KeepsToItsReachPrefersAHeadingAndIsNotStarvedByARestlessRoot) {
    const Grid grid(100, 100);
    const WalkMap map(grid, monster);
    DistanceField field(10);
    for (int tick = 0; tick < 5; ++tick) field.follow(map, {50 + tick, 50}, 100);
    EXPECT_EQ(field.steps({40, 40}), 20);
    EXPECT_EQ(field.steps({39, 50}), std::nullopt);
    EXPECT_EQ(field.next({45, 45}, {0, 1}), (Tile{45, 46}));
    EXPECT_EQ(field.next({45, 45}, {1, 0}), (Tile{46, 45}));
}

/// Steers from A toward B, checking each tick, and gives the seconds that it took; nothing if it did not get there.
std::optional<float> secondsToSteer(const Drawing& drawing, float facing) {
    const Grid grid = drawnGrid(drawing);
    const Vec2 goal = centreOf(tileMarked(drawing, 'B'));
    Vec2 position = centreOf(tileMarked(drawing, 'A'));
    for (int tick = 0; tick < 600; ++tick) {
        if (within(position, goal, 0.1F)) return secondsIn(tick);
        const SteeringOutput steered = steer(grid, monster, position, facing, goal, {});
        EXPECT_LE(std::abs(turnBetween(std::exchange(facing, steered.facing), steered.facing)),
                  210 * tickSeconds + 0.01);
        position += steered.velocity * tickSeconds;
        EXPECT_TRUE(fits(grid, position, {monster.radius - 0.1F}));
    }
    return std::nullopt;
}

TEST(Steering, BendsRoundARockWithoutTouchingIt) {
    const auto seconds = secondsToSteer({".......", ".......", "A..#..B", ".......", "......."}, 0);
    ASSERT_TRUE(seconds);
    EXPECT_LT(*seconds, 4.5);
}

TEST(Steering, LooksThirtyPixelsAhead) {
    const Grid grid = drawnGrid({".......", "...#...", "......."});
    const auto facingAtGap = [&](float gap) {
        return steer(grid, monster, {96 - 12 - gap, 48}, 0, {200, 48}, {}).facing;
    };
    EXPECT_EQ(facingAtGap(31), 0);
    EXPECT_NE(facingAtGap(29), 0);
}

TEST(Steering, TurnsOnTheSpotInADeadEndAndDoesNotCircleANearGoal) {
    const auto seconds = secondsToSteer({"BA"}, 0);
    ASSERT_TRUE(seconds);
    EXPECT_NEAR(*seconds, 180.0 / 210 + 32.0 / 60, 0.2);
}

TEST(Steering, SaysWhenItIsTrapped) {
    const Grid grid = drawnGrid({".#."});
    const SteeringOutput steered = steer(grid, monster, centreOf({0, 0}), 0, centreOf({2, 0}), {});
    EXPECT_TRUE(steered.trapped);
    EXPECT_EQ(steered.velocity, Vec2{});
}

} // namespace
} // namespace stockade
