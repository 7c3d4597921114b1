#include "server/sim/movement/contacts.hpp"
#include "tests/server/arena/arena.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade {
namespace {

constexpr const char* unbreakable = "kinds.wall.health = 1e6\nkinds.town_centre.health = 1e6";

/// The share of creatures whose centre is within one radius of another's.
float shareCrushed(const World& world) {
    int crushed = 0;
    for (const Unit& unit : world.units) {
        int near = 0;
        forEachUnitIn(world, Box::around(unit.position, unit.radius),
                      [&](const Unit& other) { near += within(other.position, unit.position, unit.radius) ? 1 : 0; });
        crushed += near > 1 ? 1 : 0;
    }
    return static_cast<float>(crushed) / static_cast<float>(world.units.size());
}

std::vector<ExtraSpawn> mixedHorde(int count) {
    std::vector<ExtraSpawn> spawns{{"swarmling", count * 14 / 20}};
    for (const char* kind : {"stalker", "spitter", "wisp", "scout", "ranger", "brute"})
        spawns.push_back({kind, count / 20});
    return spawns;
}

std::uint64_t hashAfterFight(std::uint64_t seed, int threads) {
    Arena arena(openGround(100, 100),
                {.seed = seed, .spawns = mixedHorde(3000), .computerPlayers = 2, .threads = threads});
    arena.run(4);
    return arena.match.hash();
}

TEST(Crowd, AHordeQueuesAtItsGoalWithoutPilingUp) {
    Drawing rows = openGround(60, 60);
    rows[30][30] = 'C';
    Arena arena(rows, {.rules = unbreakable, .spawns = {{"swarmling", 2000}}});
    arena.run(20);
    EXPECT_LT(shareCrushed(arena.world()), 0.02);
    for (const Unit& unit : arena.world().units) ASSERT_LT(distance(unit.position, arena.at('C')), 600);
}

TEST(Crowd, BodiesThatStartOnOnePointPart) {
    Arena arena(openGround(12, 12));
    for (int count = 0; count < 20; ++count) arena.add("spitter", {192, 192});
    arena.run(3);
    EXPECT_EQ(shareCrushed(arena.world()), 0);
}

TEST(Crowd, APlayerShovesCreaturesAsideAndIsNotSlowed) {
    Arena arena({"..........", //
                 ".x..l.....", //
                 ".........."});
    const PlayerId player = arena.join(arena.at('x') + Vec2{0, 2});
    arena.hold(player, {.moveX = 127});
    arena.run(1.5F);
    EXPECT_FLOAT_EQ(arena[player].position.x, arena.at('x').x + 225);
    EXPECT_LT(arena.the("lumberjack").position.y, arena.at('l').y - 15);
}

TEST(Crowd, TheHashFollowsTheSeedAndNotTheNumberOfThreads) {
    const std::uint64_t alone = hashAfterFight(1, 1);
    EXPECT_EQ(hashAfterFight(1, 2), alone);
    EXPECT_EQ(hashAfterFight(1, 5), alone);
    EXPECT_NE(hashAfterFight(2, 1), alone);
}

TEST(SpatialGrid, FindsTheSameNearestAsLookingAtAll) {
    Random random(3);
    for (const int count : {1, 8, 9, 300}) {
        std::vector<SpatialGrid::Entry> entries;
        entries.reserve(count);
        for (int row = 0; row < count; ++row) entries.push_back({{random.between(0, 5000), random.between(0, 3000)}});
        SpatialGrid index({{}, {5000, 3000}}, 64);
        index.rebuild(entries);
        for (int query = 0; query < 200; ++query) {
            const Vec2 point{random.between(-100, 5100), random.between(-100, 3100)};
            const auto away = [&](const SpatialGrid::Entry& entry) { return distance(entry.position, point); };
            float least = SpatialGrid::refused;
            for (const SpatialGrid::Entry& entry : entries) least = std::min(least, away(entry));
            ASSERT_EQ(away(*index.nearest(point, SpatialGrid::refused, 0, away)), least);
            ASSERT_EQ(index.nearest(point, 200, 0, away) != nullptr, least <= 200);
        }
    }
}

TEST(SpatialGrid, FindsTheSameContactsAsLookingAtAllOnAnyNumberOfThreads) {
    Random random(4);
    std::vector<SpatialGrid::Entry> entries;
    for (std::uint32_t row = 0; row < 3000; ++row) {
        // They thin out from a corner, so there are runs of every length.
        const float spread = random.between(100, 900);
        const float radius = row % 7 == 0 ? 0 : random.between(1, row % 5 == 0 ? smallRadius : 3);
        entries.push_back({{random.between(0, spread), random.between(0, spread)}, radius, row});
    }
    for (const int threads : {1, 3}) {
        WorkerPool workers(threads);
        SpatialGrid index({{}, {900, 900}}, tileSize);
        index.rebuild(entries.size(), [&](std::size_t row) { return entries[row]; }, workers);
        ASSERT_EQ(index.entries().size(), entries.size());
        for (const SpatialGrid::Entry& self : index.entries()) {
            if (self.row % 10 != 1) continue;
            std::set<std::uint32_t> expected;
            for (const SpatialGrid::Entry& other : entries) {
                const bool overlaps = distance(self.position, other.position) < self.radius + other.radius;
                if (overlaps && other.radius > 0 && other.row != self.row) expected.insert(other.row);
            }
            int strangers = 0;
            const int count = forEachContact(index, self, [&](const SpatialGrid::Entry& other) {
                strangers += expected.erase(other.row) == 0 ? 1 : 0;
            });
            ASSERT_EQ(strangers, 0);
            ASSERT_TRUE(expected.empty() || count >= enoughContacts);
        }
    }
}

TEST(SpatialGrid, SortsEntriesThatAreNearlyInOrderTheSameOnAnyNumberOfThreads) {
    const auto rowsOn = [](int threads) {
        WorkerPool workers(threads);
        SpatialGrid index({{}, {900, 9000}}, tileSize);
        const auto entryAt = [](std::size_t row) {
            const Vec2 position{static_cast<float>(row * 37 % 900),
                                static_cast<float>(row < 8900 ? row : row * 991 % 9000)};
            return SpatialGrid::Entry{position, 1, static_cast<std::uint32_t>(row)};
        };
        index.rebuild(9000, entryAt, workers);
        std::vector<std::uint32_t> rows;
        index.forEachAbout({{}, {900, 9000}}, [&](const SpatialGrid::Entry& entry) { rows.push_back(entry.row); });
        return rows;
    };
    const std::vector<std::uint32_t> alone = rowsOn(1);
    EXPECT_EQ(std::set(alone.begin(), alone.end()).size(), 9000U);
    EXPECT_EQ(rowsOn(4), alone);
}

TEST(Crowd, AGiantWidensOnlyTheSearchesNearIt) {
    Arena arena(openGround(80, 20), {.rules = "[kinds.giant]\nlike = 'swarmling'\nradius = 100"});
    const UnitHandle giant = arena.add("giant", {300, 300});
    arena.step();
    EXPECT_TRUE(grownByBodies(arena.world(), Box::around(arena[giant].position + Vec2{105, 0}, 10))
                    .contains(arena[giant].position));
    EXPECT_EQ(grownByBodies(arena.world(), Box::around({2000, 300}, 10)).min.x, 1990 - smallRadius);
}

TEST(Table, AHandleNamesItsRowThroughRemovalsAndNeverAnother) {
    Table<Unit> table;
    const UnitHandle first = table.add({.health = 1}).handle;
    const UnitHandle second = table.add({.health = 2}).handle;
    table.remove(first);
    const UnitHandle third = table.add({.health = 3}).handle;
    EXPECT_EQ(third.index, first.index);
    EXPECT_EQ(table.find(first), nullptr);
    EXPECT_EQ(table.find({}), nullptr);
    EXPECT_EQ(table.find(second)->health, 2);
    EXPECT_EQ(table.find(third)->health, 3);
}

} // namespace
} // namespace stockade
