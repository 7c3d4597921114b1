// Each boss's habit, and the trick that turns it against the boss.
#include "server/sim/combat/combat.hpp"
#include "server/sim/horde/learning.hpp"
#include "shared/world/fort.hpp"
#include "tests/server/ai/theatre.hpp"

#include <gmock/gmock.h>

#include <set>

namespace stockade {
namespace {

using enum State;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr Tile start{8, 12};

/// A meadow with a town centre far to the east of `start`.
Drawing meadow() {
    Drawing rows = openGround(64, 25);
    rows[start.y][60] = 'C';
    return rows;
}

Drawing filled(Drawing rows, Tile first, Tile last, char letter) {
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) rows[y][x] = letter;
    }
    return rows;
}

/// One boss, without minions unless the rules say so.
class BossScene : public Theatre {
public:
    explicit BossScene(const std::string& kind, const Drawing& rows = meadow(), const std::string& rules = "")
        : Theatre(rows, {.rules = rules.empty() ? "kinds." + kind + ".minions = 0" : rules}),
          boss(add(kind, centreOf(start))) {
        step();
    }

    [[nodiscard]] Unit& self() { return (*this)[boss]; }
    [[nodiscard]] float healthShare() { return self().health / world().detailsOf(self()).maxHealth; }
    void loseAThird() { hit(boss, world().detailsOf(self()).maxHealth * 0.34F, {}); }
    /// What a blow of 10 takes from it.
    [[nodiscard]] float woundOfTen() {
        const float before = self().health;
        hit(boss, 10, {});
        return before - self().health;
    }
    /// What everyone is told if it is outwitted within the time, or else "".
    std::string outwittedWithin(float seconds) {
        std::string told;
        until(
            [&] {
                for (const Announcement& news : match.announcements()) {
                    if (news.topic == Announcement::Topic::Outwitted) told = news.text;
                }
                return !told.empty();
            },
            seconds);
        return told;
    }
    /// The overlay's reason for its latest change of state.
    [[nodiscard]] std::string reason() { return study(boss).changes.back().reason; }

    UnitHandle boss;
};

/// A wounded warlord, and a dummy in line for its charge with a line of something behind.
void baitCharge(BossScene& scene, std::string_view behind) {
    for (int y = start.y - 4; y <= start.y + 4 && !behind.empty(); ++y) scene.build(behind, {start.x + 9, y});
    scene.dummy(centreOf(start + Tile{7, 0}));
    scene.loseAThird();
}

TEST(WarlordsTrick, AChargeIntoRockOrStoneLeavesItDazedAndSoft) {
    for (const bool rock : {true, false}) {
        BossScene scene("warlord", rock ? filled(meadow(), start + Tile{9, -4}, start + Tile{9, 4}, '#') : meadow());
        baitCharge(scene, rock ? "" : "stone_wall");
        ASSERT_EQ(scene.outwittedWithin(6), "The warlord has charged into stone. Strike now!") << rock;
        EXPECT_NEAR(scene.woundOfTen(), 20, 0.01);
        EXPECT_NEAR(scene.untilOutOf(scene.boss, Stunned, 10), 7, 0.1);
        EXPECT_NEAR(scene.woundOfTen(), 10, 0.01);
    }
}

TEST(WarlordsTrick, AChargeThroughWoodOrOverOpenGroundOnlyWindsIt) {
    for (const char* behind : {"", "wall"}) {
        BossScene scene("warlord");
        baitCharge(scene, behind);
        ASSERT_LT(scene.untilIn(scene.boss, Stunned, 6), never);
        EXPECT_NEAR(scene.woundOfTen(), 10, 0.01);
        EXPECT_NEAR(scene.untilOutOf(scene.boss, Stunned, 10), 2.5, 0.1);
    }
}

TEST(WarlordsTrick, DoesNotWorkAgainWhileItIsWary) {
    BossScene scene("warlord", filled(meadow(), start + Tile{9, -4}, start + Tile{9, 4}, '#'));
    baitCharge(scene, "");
    ASSERT_NE(scene.outwittedWithin(6), "");
    scene.untilOutOf(scene.boss, Stunned, 10);
    scene.put(scene.boss, centreOf(start));
    ASSERT_LT(scene.untilIn(scene.boss, Charge, 3), never);
    EXPECT_EQ(scene.outwittedWithin(2), "");
}

Drawing grove(int trees) { return filled(meadow(), start + Tile{0, -5}, start + Tile{trees - 1, -5}, 'T'); }

TEST(Elder, WoundedItDrainsFiveTreesToHealAndRaiseMinions) {
    BossScene scene("elder", grove(7), "kinds.elder.minions = 2");
    scene.loseAThird();
    ASSERT_LT(scene.untilIn(scene.boss, Root, 1), never);
    EXPECT_THAT(scene.study(scene.boss).variables, Contains("drains: tree"));
    EXPECT_NEAR(scene.untilOutOf(scene.boss, Root, 10), 5, 0.2);
    EXPECT_EQ(scene.reason(), "has drunk its fill");
    EXPECT_EQ(scene.count("tree"), 2);
    EXPECT_EQ(scene.count("swarmling"), 10);
    EXPECT_NEAR(scene.healthShare(), 0.66 + 0.15, 0.001);
}

TEST(Elder, AThinWoodHealsItLessButIsNoTrick) {
    BossScene scene("elder", grove(2));
    scene.loseAThird();
    EXPECT_EQ(scene.outwittedWithin(8), "");
    EXPECT_NEAR(scene.healthShare(), 0.66 + 0.06, 0.001);
    EXPECT_EQ(scene.self().state, March);
}

TEST(EldersTrick, OnClearedGroundItWithers) {
    BossScene scene("elder", grove(2));
    for (const int x : {0, 1}) scene.demolish(start + Tile{x, -5});
    scene.loseAThird();
    ASSERT_THAT(scene.outwittedWithin(2), HasSubstr("finds no living tree"));
    EXPECT_NEAR(scene.healthShare(), 0.66, 0.001);
    EXPECT_NEAR(scene.woundOfTen(), 20, 0.01);
}

TEST(EldersTrick, FireStopsItsRootingAtOnce) {
    BossScene scene("elder", grove(7));
    scene.loseAThird();
    scene.run(1.5F);
    hurt(scene.world(), scene.self(), {.burn = 1, .burnSeconds = 3}, {}, {});
    ASSERT_THAT(scene.outwittedWithin(1), HasSubstr("has caught fire"));
    scene.run(10);
    EXPECT_EQ(scene.count("tree"), 6);
}

/// A river along the north of the meadow, with a ford half way.
Drawing riverside() { return filled(filled(meadow(), {6, 6}, {44, 8}, '~'), {24, 6}, {27, 8}, '.'); }

TEST(Serpent, SwimsUnhurtPastAFordAndAWallAndSurfacesWithAWarning) {
    BossScene scene("serpent", filled(riverside(), {40, 9}, {40, 24}, 'W'));
    scene.build("tower", {20, 3});
    ASSERT_LT(scene.untilIn(scene.boss, Dive, 3), never);
    EXPECT_EQ(scene.woundOfTen(), 0);
    EXPECT_GT(scene.goalOf(scene.boss).value().x, 42 * tileSize);
    const float health = scene.self().health;
    EXPECT_EQ(scene.until([&] { return scene.count("arrow") > 0; }, 5), never);

    ASSERT_LT(scene.untilIn(scene.boss, Surface, 10), never);
    EXPECT_EQ(scene.self().health, health);
    EXPECT_EQ(scene.count("breaker"), 1);
    EXPECT_EQ(scene.count("wall"), 16);
    EXPECT_GT(scene.self().position.x, 42 * tileSize);
    EXPECT_TRUE(fits(scene.world().grid, scene.self().position, scene.self().body()));
    EXPECT_NEAR(scene.woundOfTen(), 10, 0.01);
}

TEST(Serpent, SurfacesOnTheSideThatTheHordeBelievesSafe) {
    const Drawing fork =
        filled(filled(filled(meadow(), {12, 2}, {13, 22}, '~'), {12, 2}, {48, 3}, '~'), {12, 21}, {48, 22}, '~');
    for (const int guardedRow : {7, 17}) {
        Theatre scene(fork);
        const KindId tower = scene.match.rules().kindNamed("volley_tower").value();
        scene.world().memory.towers = {{tower, centreOf({52, guardedRow}), 1}};
        refreshBelief(scene.world());
        const UnitHandle serpent = scene.add("serpent", centreOf(start));
        ASSERT_LT(scene.untilIn(serpent, Surface, 20), never);
        EXPECT_EQ(tileAt(scene[serpent].position).y > start.y, guardedRow < start.y);
    }
}

TEST(Serpent, ComesUpClearOfWhatWasBuiltOnItsLanding) {
    BossScene scene("serpent", riverside());
    ASSERT_LT(scene.untilIn(scene.boss, Dive, 3), never);
    scene.build("stone_wall", tileAt(scene.goalOf(scene.boss).value()));
    ASSERT_LT(scene.untilIn(scene.boss, Surface, 15), never);
    EXPECT_TRUE(fits(scene.world().grid, scene.self().position, scene.self().body()));
}

/// A player stings it from the east, and then runs on east or stands.
void sting(BossScene& scene, bool runs) {
    const PlayerId player = scene.join(scene.self().position + Vec2{200, 0});
    scene.hit(scene.boss, 1, scene[player].position);
    if (runs) scene.hold(player, {.moveX = 127});
    ASSERT_LT(scene.untilIn(scene.boss, Lured, 0.1F), never);
}

TEST(SerpentsTrick, LedFarFromWaterItIsStranded) {
    BossScene scene("serpent");
    sting(scene, true);
    ASSERT_THAT(scene.outwittedWithin(4), HasSubstr("is stranded"));
    EXPECT_NEAR(scene.woundOfTen(), 20, 0.01);
}

TEST(SerpentsTrick, FailsBesideWaterOrIfItCatchesThePlayer) {
    BossScene byWater("serpent", filled(meadow(), {16, 6}, {44, 8}, '~'));
    sting(byWater, true);
    byWater.untilOutOf(byWater.boss, Lured, 4);
    EXPECT_EQ(byWater.self().state, Dive);

    BossScene caught("serpent");
    sting(caught, false);
    caught.untilOutOf(caught.boss, Lured, 4);
    EXPECT_EQ(caught.reason(), "someone is in reach");
}

int torchesLit(BossScene& scene) {
    return static_cast<int>(std::ranges::count_if(scene.world().structures, [&](const Structure& thing) {
        return thing.obstacle == Obstacle::Fixture &&
               shines(scene.match.rules()[thing.kind], thing.health / thing.maxHealth);
    }));
}

TEST(Hag, FloatsOverWaterAndWalls) {
    BossScene scene("hag", filled(filled(meadow(), {12, 0}, {14, 24}, '~'), {17, 0}, {17, 24}, 'W'));
    scene.run(12);
    EXPECT_GT(tileAt(scene.self().position).x, 20);
    EXPECT_EQ(scene.count("wall"), 25);
}

TEST(Hag, FeedsOnTwoLoneTorchesAndHealsAndThenGoesOn) {
    BossScene scene("hag");
    for (const int x : {0, 3, 6}) scene.build("torch", start + Tile{x, 5});
    scene.hit(scene.boss, scene.self().health * 0.2F, {});
    EXPECT_EQ(scene.outwittedWithin(15), "");
    EXPECT_EQ(torchesLit(scene), 1);
    EXPECT_NEAR(scene.healthShare(), 0.9, 0.001);
    EXPECT_EQ(scene.self().state, March);
}

TEST(HagsTrick, FourTorchesTogetherDrawHerPastANearerOneAndChokeHer) {
    for (const int torches : {3, 4}) {
        BossScene scene("hag");
        scene.build("torch", start + Tile{3, 0});
        for (int n = 0; n < torches; ++n) scene.build("torch", start + Tile{n % 2, 8 + n / 2});
        ASSERT_LT(scene.untilIn(scene.boss, Feed, 5), never);
        EXPECT_THAT(scene.study(scene.boss).variables, Contains("torches there: " + std::to_string(torches)));
        EXPECT_EQ(scene.outwittedWithin(2.5F).empty(), torches == 3);
        EXPECT_EQ(torchesLit(scene), 1);
        EXPECT_NEAR(scene.woundOfTen(), torches == 3 ? 10 : 20, 0.01);
    }
}

TEST(HagsTrick, SheShunsASecondBlazeWhileSheIsWary) {
    BossScene scene("hag");
    for (int n = 0; n < 8; ++n) scene.build("torch", start + Tile{n % 2 + n / 4 * 6, 4 + n / 2 % 2});
    ASSERT_NE(scene.outwittedWithin(6), "");
    EXPECT_THAT(scene.film(scene.boss, 15).states(), Not(Contains(Lured)));
    EXPECT_EQ(torchesLit(scene), 4);
}

class EachBoss : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Lands, EachBoss, testing::Values("elder", "serpent", "hag"),
                         [](const auto& test) { return test.param; });

/// What a boss does in 25 s to a dummy that keeps out of reach of its slam.
struct Onslaught {
    std::set<Serial> marks;
    std::set<std::size_t> feats; ///< Told apart by how many marks each lays at once.
    float harm = 0;
    bool allWarned = true;
};

Onslaught onslaughtOf(const std::string& kind, int night, bool wounded) {
    BossScene scene(kind);
    scene.world().standing.night = night;
    if (wounded) scene.loseAThird();
    scene.run(wounded ? 9 : 0);
    const UnitHandle dummy = scene.dummy(scene.self().position + Vec2{0, 180});
    Onslaught seen;
    for (int tick = 0; tick < ticksIn(25); ++tick) {
        scene.put(scene.boss, scene[dummy].position - Vec2{0, 180});
        scene.step();
        const std::size_t before = seen.marks.size();
        for (const Projectile& mark : scene.world().projectiles) {
            seen.marks.insert(mark.serial);
            seen.allWarned = seen.allWarned && mark.fuse >= ticksIn(1);
        }
        seen.feats.insert(seen.marks.size() - before);
    }
    seen.harm = scene.harmTo(dummy);
    return seen;
}

TEST_P(EachBoss, WarnsOfEveryBlowAndHasMoreOnItsSecondComing) {
    for (const bool wounded : {false, true}) {
        const Onslaught first = onslaughtOf(GetParam(), 5, wounded);
        const Onslaught second = onslaughtOf(GetParam(), 10, wounded);
        EXPECT_GT(first.harm, 0);
        EXPECT_TRUE(first.allWarned && second.allWarned);
        EXPECT_GT(second.feats.size(), first.feats.size());
    }
}

TEST_P(EachBoss, BreaksThroughToTheTownCentreOnBareGround) {
    BossScene scene(GetParam(), filled(meadow(), {30, 0}, {30, 24}, 'W'));
    EXPECT_LT(scene.until([&] { return scene.count("town_centre") == 0; }, 120), never);
}

} // namespace
} // namespace stockade
