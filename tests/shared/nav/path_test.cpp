#include "shared/nav/search/dijkstra_search.hpp"
#include "shared/nav/search/path_search.hpp"
#include "shared/world/map/line_of_sight.hpp"
#include "tests/shared/nav/reference.hpp"
#include "tests/support/drawn_grid.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>
#include <utility>

namespace stockade {
namespace {

constexpr Body walker{12, Mover::Monster};
constexpr Body giant{44, Mover::Monster};

/// A drawing with a path wanted from A to B.
struct DrawnSearch {
    explicit DrawnSearch(const Drawing& drawing, Body body = walker)
        : grid(drawnGrid(drawing)), map(grid, body),
          request{body, centreOf(tileMarked(drawing, 'A')), centreOf(tileMarked(drawing, 'B'))} {}

    PathStatus run() {
        map.refresh(grid);
        search.begin(request);
        return search.advance(grid, map).status;
    }

    Grid grid;
    WalkMap map;
    PathQuery request;
    PathSearch search;
};

bool allWalkable(const Grid& grid, Body body, Vec2 from, std::span<const Vec2> waypoints) {
    for (const Vec2 to : waypoints) {
        if (!walkable(grid, from, to, body)) return false;
        from = to;
    }
    return !waypoints.empty();
}

double shortestTo(const Grid& grid, Vec2 from, const GoalArea& goal, Body body) {
    const std::vector<double> distances = distancesFrom(grid, tileAt(from), body);
    double shortest = noRoute;
    for (int index = 0; index < static_cast<int>(grid.area()); ++index) {
        if (goal.contains({index % grid.width(), index / grid.width()}))
            shortest = std::min(shortest, distances[index]);
    }
    return shortest;
}

void searchesMatchDijkstra() {
    Random random(*rc::gen::arbitrary<std::uint64_t>().as("seed"));
    const int width = *rc::gen::inRange(1, 140).as("width");
    const int height = *rc::gen::inRange(1, 80).as("height");
    const Body body = *rc::gen::arbitrary<bool>().as("large") ? giant : walker;
    const float rock = static_cast<float>(*rc::gen::inRange(0, 45).as("rock")) / (marginOf(body) > 0 ? 500.0F : 100.0F);
    Grid grid = rockyGrid(width, height, rock, 1 + random.below(4), random);
    WalkMap map(grid, body);
    PathSearch search;
    for (int query = 0; query < 12; ++query) {
        for (int changes = random.below(20); changes > 0; --changes) {
            grid.setObstacle(anyTile(grid, random), random.chance(0.3F) ? Obstacle::Wall : Obstacle::None);
            grid.setTerrain(anyTile(grid, random), Terrain::Grass);
        }
        map.refresh(grid);
        const auto from = anySpot(grid, body, random);
        if (!from) continue;
        const Tile goal = anyTile(grid, random);
        const Destination to = random.chance(0.5F) ? Destination(centreOf(goal)) : Footprint{goal, 1 + random.below(3)};
        const double shortest = shortestTo(grid, *from, map.goalArea(to), body);

        search.begin({body, *from, to});
        PathStatus status = PathStatus::Searching;
        while (status == PathStatus::Searching) status = search.advance(grid, map, 1 + random.below(400)).status;
        RC_ASSERT(map.connected(*from, to) == (shortest != noRoute));
        RC_ASSERT((status == PathStatus::Found) == (shortest != noRoute));
        if (status != PathStatus::Found) continue;
        RC_ASSERT(std::abs(search.routeLength() - shortest) < 1e-6);
        RC_ASSERT(allWalkable(grid, body, *from, search.waypoints()));
    }
}

TEST(PathSearch, EqualsPlainDijkstraOnRandomGridsThatChangeBetweenQueries) {
    const rc::detail::TestParams params{.seed = 1, .maxSuccess = 400};
    const auto result = rc::detail::checkTestable(searchesMatchDijkstra, rc::detail::TestMetadata{}, params);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

TEST(PathSearch, GoesStraightAcrossOpenGroundToTheVeryPoint) {
    DrawnSearch drawn({"A.......", "........", ".......B"});
    drawn.request.to = Vec2{230, 75};
    ASSERT_EQ(drawn.run(), PathStatus::Found);
    EXPECT_EQ(drawn.search.waypoints(), (std::vector<Vec2>{{230, 75}}));
}

TEST(PathSearch, DoesNotSlipBetweenDiagonalWalls) {
    EXPECT_EQ(DrawnSearch({"A.#", ".#.", "#.B"}).run(), PathStatus::Unreachable);
}

TEST(PathSearch, AnswersUnreachableWithoutSearching) {
    Random random(1);
    Grid grid = rockyGrid(200, 200, 0.05F, 1, random);
    for (int y = 0; y < 200; ++y) grid.setTerrain({150, y}, Terrain::Water);
    PathSearch search;
    search.begin({walker, centreOf({5, 5}), centreOf({190, 190})});
    const PathProgress progress = search.advance(grid, WalkMap(grid, walker));
    EXPECT_EQ(progress.status, PathStatus::Unreachable);
    EXPECT_LE(progress.work, 1);
}

TEST(PathSearch, GatesPassFriendsOnly) {
    EXPECT_EQ(DrawnSearch({"A.G.B"}, {12, Mover::Friend}).run(), PathStatus::Found);
    EXPECT_EQ(DrawnSearch({"A.G.B"}).run(), PathStatus::Unreachable);
}

TEST(PathSearch, APointInAGatewayIsApproachedFromTheSearchersSide) {
    DrawnSearch drawn({"A.G.B"});
    drawn.request.to = centreOf({2, 0}) + Vec2{10, 0};
    ASSERT_EQ(drawn.run(), PathStatus::Found);
    EXPECT_EQ(drawn.search.waypoints().back(), centreOf({1, 0}));
}

TEST(PathSearch, EndsBesideABuildingAndNotOffItsCorner) {
    DrawnSearch drawn({"A.#..", "..#..", "##HH.", "..HHB"});
    drawn.request.to = Footprint{{2, 2}, 2};
    EXPECT_EQ(drawn.run(), PathStatus::Unreachable);
    drawn.grid.setTerrain({1, 2}, Terrain::Grass);
    ASSERT_EQ(drawn.run(), PathStatus::Found);
    EXPECT_EQ(drawn.search.route().back(), (Tile{1, 2}));
}

TEST(PathSearch, ALargeBodyTakesOnlyAGapThatItFits) {
    const Drawing drawing{"....#....", //
                          ".A.....B.", //
                          ".........", //
                          "....#....", //
                          ".........", //
                          ".........", //
                          "........."};
    DrawnSearch small(drawing);
    DrawnSearch large(drawing, giant);
    ASSERT_EQ(small.run(), PathStatus::Found);
    ASSERT_EQ(large.run(), PathStatus::Found);
    EXPECT_DOUBLE_EQ(small.search.routeLength(), 6);
    EXPECT_GT(large.search.routeLength(), 12);
    large.grid.setObstacle(Tile{4, 6}, Obstacle::Tree);
    EXPECT_EQ(large.run(), PathStatus::Unreachable);
}

TEST(PathSearch, ASlicedSearchKeepsToItsLimitAndFinishesWhileWallsRise) {
    Random random(3);
    Grid grid = rockyGrid(200, 200, 0.15F, 1, random);
    WalkMap map(grid, walker);
    const Vec2 from = *map.nearestFree({200, 200}, 500);
    PathSearch search;
    search.begin({walker, from, *map.nearestFree({6000, 3000}, 500)});
    int slices = 0;
    for (PathProgress progress; progress.status == PathStatus::Searching; ++slices) {
        ASSERT_LT(progress.work, 500 + 200);
        ASSERT_LT(slices, 2000);
        grid.setObstacle(anyTile(grid, random), Obstacle::Wall);
        map.refresh(grid);
        progress = search.advance(grid, map, 500);
    }
    EXPECT_GT(slices, 5);
    EXPECT_TRUE(allWalkable(grid, walker, from, search.waypoints()));
}

TEST(PathSearch, StartsAgainWhenAWallCutsWhatItHadFound) {
    DrawnSearch drawn({"A....#...", ".........", ".....#...", ".....#..B", "........."});
    drawn.search.begin(drawn.request);
    ASSERT_EQ(drawn.search.advance(drawn.grid, drawn.map, 1).status, PathStatus::Searching);
    drawn.grid.setObstacle(Tile{3, 1}, Obstacle::Wall);
    drawn.grid.setObstacle(Tile{4, 1}, Obstacle::Wall);
    drawn.map.refresh(drawn.grid);
    ASSERT_EQ(drawn.search.advance(drawn.grid, drawn.map).status, PathStatus::Found);
    EXPECT_TRUE(allWalkable(drawn.grid, walker, drawn.request.from, drawn.search.waypoints()));
}

TEST(PathSearch, KeepsClearOfACircleUnlessThereIsNoOtherWay) {
    const std::array monster{Circle{centreOf({5, 0}), 70}};
    DrawnSearch field({"A.........B", "...........", "...........", "...........", "..........."});
    field.request.avoid = monster;
    ASSERT_EQ(field.run(), PathStatus::Found);
    Vec2 from = field.request.from;
    for (const Vec2 to : field.search.waypoints()) {
        EXPECT_GT(distance(nearestOnSegment(std::exchange(from, to), to, monster[0].centre), monster[0].centre), 60);
    }
    DrawnSearch corridor({"A.........B"});
    corridor.request.avoid = monster;
    EXPECT_EQ(corridor.run(), PathStatus::Found);
}

TEST(PathSearch, ABreacherBreaksTheCheapestWallAndNoneIfAWayRoundIsCheaper) {
    DrawnSearch drawn({"A..W..B", "...W...", "...G...", "...W...", "...#..."}, {15, Mover::Breacher});
    drawn.request.breachCost = [](Tile tile) { return tile.y == 2 ? 10.0F : 40.0F; };
    ASSERT_EQ(drawn.run(), PathStatus::Found);
    EXPECT_EQ(drawn.search.firstBreach(drawn.grid), (Tile{3, 2}));
    drawn.grid.setTerrain({3, 4}, Terrain::Grass);
    ASSERT_EQ(drawn.run(), PathStatus::Found);
    EXPECT_EQ(drawn.search.firstBreach(drawn.grid), std::nullopt);
}

TEST(WalkMap, RegionsFollowAWallThatClosesAndOpensAcrossChunks) {
    Grid grid(100, 100);
    WalkMap map(grid, walker);
    for (int y = 0; y < 100; ++y) {
        ASSERT_TRUE(map.connected({16, 16}, Vec2{3000, 3000})) << y;
        grid.setObstacle(Tile{y < 50 ? 31 : 32, y}, Obstacle::Wall);
        map.refresh(grid);
    }
    EXPECT_FALSE(map.connected({16, 16}, Vec2{3000, 3000}));
    grid.setObstacle(Tile{32, 64}, Obstacle::None);
    map.refresh(grid);
    EXPECT_EQ(map.region({0, 0}), map.region({99, 99}));
    EXPECT_EQ(map.region({31, 0}), Region::None);
}

TEST(WalkMap, CatchesUpAfterMoreChangesThanTheGridRemembers) {
    Grid grid(100, 100);
    WalkMap map(grid, walker);
    grid.setObstacle(Footprint{{0, 0}, 90}, Obstacle::Tree);
    map.refresh(grid);
    EXPECT_FALSE(map.open({0, 0}));
    EXPECT_TRUE(map.open({95, 0}));
}

TEST(WalkMap, FindsTheNearestFreeSpotWithinRangeAndRegion) {
    const Grid grid = drawnGrid({".#####..", "########"});
    const WalkMap map(grid, walker);
    EXPECT_EQ(map.nearestFree(centreOf({2, 1}), 1000), centreOf({0, 0}));
    EXPECT_EQ(map.nearestFree(centreOf({2, 1}), 1000, map.region({7, 0})), centreOf({6, 0}));
    EXPECT_EQ(map.nearestFree(centreOf({2, 1}), 60), std::nullopt);
    EXPECT_EQ(map.nearestFree({9000, -50}, 1e9F), centreOf({7, 0}));
    EXPECT_EQ(WalkMap(grid, giant).nearestFree({0, 0}, 1e9F), std::nullopt);
}

TEST(WalkMaps, BodiesOfOneSizeAndTrafficShareAMap) {
    const Grid grid(8, 8);
    WalkMaps maps;
    const WalkMap& small = maps.add(grid, walker);
    EXPECT_NE(&maps.add(grid, giant), &small);
    EXPECT_EQ((&maps[{16, Mover::Monster}]), &small);
    EXPECT_THROW(static_cast<void>(maps[{12, Mover::Friend}]), std::out_of_range);
}

TEST(DijkstraSearch, OffersEveryReachableTileOnceAndNearestFirst) {
    Random random(4);
    const Grid grid = rockyGrid(40, 40, 0.25F, 2, random);
    const WalkMap map(grid, walker);
    const Vec2 from = *anySpot(grid, walker, random);
    std::vector<double> distances = distancesFrom(grid, tileAt(from), walker);
    DijkstraSearch search;
    double furthest = 0;
    const auto any = [](Tile) { return true; };
    for (DijkstraResult found = search.nearest(map, from, {}, any); found.tile; found = search.resume(map, {}, any)) {
        const double far = std::exchange(distances[grid.indexOf(*found.tile)], noRoute);
        ASSERT_NEAR(found.distance / tileSize, far, 0.01);
        ASSERT_GT(far, furthest - 0.2);
        furthest = std::max(furthest, far);
    }
    EXPECT_EQ(*std::min_element(distances.begin(), distances.end()), noRoute);
}

TEST(DijkstraSearch, FindsCoverWithoutEnteringWhatIsRefusedAndTellsWhyItFailed) {
    const Drawing drawing{"..#.P..A.....#.", "..#..........#.", "..............."};
    const Grid grid = drawnGrid(drawing);
    const WalkMap map(grid, walker);
    const Vec2 from = centreOf(tileMarked(drawing, 'A'));
    const auto hidden = [&](Tile tile) {
        return !hasLineOfSight(grid, centreOf(tileMarked(drawing, 'P')), centreOf(tile));
    };
    DijkstraSearch search;
    EXPECT_LT(search.nearest(map, from, {}, hidden).tile->x, 3);
    EXPECT_EQ(search.nearest(map, from, {}, hidden, [](Tile tile) { return tile.x > 5; }).tile->x, 14);
    std::vector<Vec2> way;
    search.traceWaypoints(way);
    pullString(grid, walker, from, way);
    EXPECT_TRUE(allWalkable(grid, walker, from, way));
    EXPECT_TRUE(hidden(tileAt(way.back())));

    EXPECT_TRUE(search.nearest(map, from, {.range = 100}, hidden).exhausted);
    const DijkstraResult tired = search.nearest(map, from, {.work = 20}, hidden);
    EXPECT_FALSE(tired.tile || tired.exhausted);
    EXPECT_EQ(tired.work, 20);
}

} // namespace
} // namespace stockade
