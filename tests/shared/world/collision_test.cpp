#include "shared/math/angle.hpp"
#include "shared/math/random.hpp"
#include "shared/world/map/collision.hpp"
#include "shared/world/map/line_of_sight.hpp"
#include "tests/support/drawn_grid.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

Grid scatteredRocks(Random& random) {
    Grid grid(16, 16);
    for (int rock = 0; rock < 50; ++rock) grid.setTerrain({random.below(16), random.below(16)}, Terrain::Rock);
    return grid;
}

Vec2 freeSpot(const Grid& grid, Body body, Random& random) {
    while (true) {
        const Vec2 spot{random.between(0, 512), random.between(0, 512)};
        if (fits(grid, spot, body)) return spot;
    }
}

TEST(Collision, NothingSlipsOrSeesBetweenDiagonalWalls) {
    const Grid grid = drawnGrid({".#", "#."});
    EXPECT_EQ(tileAt(slide(grid, centreOf({0, 0}), {60, 60}, {.radius = 4})), (Tile{0, 0}));
    EXPECT_FALSE(walkable(grid, centreOf({0, 0}), centreOf({1, 1}), {.radius = 4}));
    EXPECT_FALSE(hasLineOfSight(grid, centreOf({0, 0}), centreOf({1, 1})));
    EXPECT_FALSE(hasLineOfSight(grid, centreOf({1, 1}), centreOf({0, 0})));
}

TEST(Collision, ABodySlidesAlongAWallWithoutCatchingOnItsSeams) {
    const Grid grid = drawnGrid({"......", "######"});
    Vec2 position{16, 20};
    for (int tick = 0; tick < 60; ++tick) position = slide(grid, position, {2, 2}, {});
    EXPECT_NEAR(position.x, 136, 0.01);
    EXPECT_NEAR(position.y, 20, 0.1);
}

TEST(Collision, GatesPassFriendsOnlyAndWaterPassesSightOnly) {
    const Grid grid = drawnGrid({".G.~."});
    EXPECT_TRUE(walkable(grid, centreOf({0, 0}), centreOf({2, 0}), {12, Mover::Friend}));
    EXPECT_FALSE(walkable(grid, centreOf({0, 0}), centreOf({2, 0}), {12, Mover::Monster}));
    EXPECT_FALSE(walkable(grid, centreOf({2, 0}), centreOf({4, 0}), {12, Mover::Friend}));
    EXPECT_TRUE(hasLineOfSight(grid, centreOf({2, 0}), centreOf({4, 0})));
}

TEST(Collision, ASlidingBodyAlwaysFits) {
    Random random(1);
    for (int scene = 0; scene < 50; ++scene) {
        const Grid grid = scatteredRocks(random);
        const Body body{random.between(4, 24)};
        Vec2 position = freeSpot(grid, body, random);
        for (int step = 0; step < 200; ++step) {
            position = slide(grid, position, directionOf(random.between(0, 360)) * random.between(0, 40), body);
            ASSERT_TRUE(fits(grid, position, body));
        }
    }
}

TEST(Collision, AWalkIsClearJustWhenTheBodyFitsAllAlongIt) {
    Random random(2);
    for (int scene = 0; scene < 2000; ++scene) {
        const Grid grid = scatteredRocks(random);
        const float radius = random.between(2, 14);
        const Vec2 from = freeSpot(grid, {radius}, random);
        const Vec2 to = from + directionOf(random.between(0, 360)) * random.between(0, 120);
        const auto fitsAlong = [&](float size) {
            for (int step = 0; step <= 240; ++step) {
                if (!fits(grid, lerp(from, to, static_cast<float>(step) / 240), {size})) return false;
            }
            return true;
        };
        const bool clear = walkable(grid, from, to, {radius});
        ASSERT_EQ(fitsAlong(clear ? radius - 0.2F : radius + 0.2F), clear) << "scene " << scene;
    }
}

} // namespace
} // namespace stockade
