// What each monster does in a wave, beyond what it does when a map places it.
#include "tests/server/ai/theatre.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::Contains;
using testing::Not;

constexpr Tile middle{10, 12};

/// Open ground with a town centre in the west.
Drawing plain() {
    Drawing rows = openGround(56, 25);
    rows[middle.y][middle.x] = 'C';
    return rows;
}

Vec2 east(int tiles, int south = 0) { return centreOf(middle + Tile{tiles, south}); }

void raiseWall(Theatre& scene, int tilesEast, std::string_view kind = "wall") {
    for (int y = 0; y < 25; ++y) scene.build(kind, {middle.x + tilesEast, y});
}

float healthAt(Theatre& scene, Tile tile) { return scene.world().structures.at(tile)->health; }

UnitHandle facingWest(Theatre& scene, std::string_view kind, Vec2 position) {
    const UnitHandle unit = scene.addToWave(kind, position);
    scene[unit].facing = 180;
    return unit;
}

PlayerInput looking(float degrees) {
    PlayerInput input;
    input.setAim(degrees);
    return input;
}

TEST(WaveStalker, HuntsAVillagerInAFarGroveByEar) {
    Theatre scene(plain(), {.rules = "kinds.lumberjack.panic_gap = 0"});
    const UnitHandle villager = scene.add("lumberjack", east(32, -10));
    const UnitHandle stalker = facingWest(scene, "stalker", east(24, 4));
    EXPECT_LT(scene.untilIn(stalker, State::Stalk, 1), never);
    EXPECT_LT(scene.until([&] { return !scene.alive(villager); }, 15), never);
}

TEST(WaveStalker, CirclesAPlayerWhoFacesItAndPinsThemFromBehindUntilTheyStruggleFree) {
    Theatre scene(plain());
    const PlayerId ada = scene.join(east(20));
    scene.hold(ada, looking(0));
    const UnitHandle stalker = facingWest(scene, "stalker", east(27));
    EXPECT_THAT(scene.filmUntil(stalker, State::Pin, 6).states(), Contains(State::Circle));
    ASSERT_EQ(scene[ada].state, State::Pinned);

    const Vec2 held = scene[ada].position;
    scene.hold(ada, {.moveX = 127, .strike = true, .dash = true});
    scene.run(1.3F);
    EXPECT_EQ(scene[ada].position, held);
    EXPECT_EQ(scene[stalker].health, 10);
    EXPECT_LT(scene[ada].health, 100);
    scene.run(0.4F);
    EXPECT_NE(scene[ada].position, held);
}

TEST(WaveStalker, PinsNobodyWhoHasAFriendNearAndLetsGoWhenItIsHit) {
    Theatre scene(plain());
    const PlayerId ada = scene.join(east(20));
    const PlayerId bo = scene.join(east(15));
    scene.hold(ada, looking(180));
    const UnitHandle stalker = facingWest(scene, "stalker", east(24));
    EXPECT_THAT(scene.film(stalker, 3).states(), Not(Contains(State::Pin)));
    scene.put(scene[bo].handle, east(-6));
    ASSERT_LT(scene.untilIn(stalker, State::Pin, 1), never);
    scene.run(0.2F);
    scene.hit(stalker, 1, east(15));
    scene.step();
    EXPECT_FALSE(scene.match.character(ada).abilities.pinned);
}

TEST(WaveStalker, ThatEscapesHealsAndComesBackWithOthersOnce) {
    Theatre scene(plain());
    const UnitHandle stalker = facingWest(scene, "stalker", east(40));
    for (int wounding = 0; wounding < 2; ++wounding) {
        scene.hit(stalker, 6, east(36));
        EXPECT_LT(scene.untilIn(stalker, State::Flee, 1), never);
        EXPECT_LT(scene.untilIn(stalker, State::March, 20), never);
        EXPECT_EQ(scene[stalker].health, 10);
        EXPECT_EQ(scene.count("stalker"), 3);
    }
}

TEST(WaveSpitter, OutrangesAPlainTower) {
    Theatre scene(plain());
    const Tile tower = middle + Tile{8, 0};
    scene.build("tower", tower);
    const float whole = healthAt(scene, tower);
    const UnitHandle spitter = scene.addToWave("spitter", east(24));
    scene.run(20);
    EXPECT_EQ(scene[spitter].health, 8);
    EXPECT_LT(healthAt(scene, tower), whole);
}

TEST(WaveSpitter, CorrodesWoodButNotStone) {
    for (const auto& [kind, factor] : {std::pair{"wall", 2.0F}, {"stone_wall", 1.0F}}) {
        Theatre scene(plain());
        raiseWall(scene, 14, kind);
        scene.addToWave("spitter", east(28));
        const Tile wall = middle + Tile{14, 0};
        std::vector<float> blows;
        for (float health = healthAt(scene, wall); blows.size() < 2; health = healthAt(scene, wall)) {
            ASSERT_LT(scene.until([&] { return healthAt(scene, wall) < health; }, 15), never) << kind;
            blows.push_back(health - healthAt(scene, wall));
        }
        EXPECT_EQ(blows[1], factor * blows[0]) << kind;
    }
}

TEST(WaveRanger, KeepsBesideABrute) {
    Theatre scene(plain());
    const UnitHandle brute = scene.addToWave("brute", east(40));
    const UnitHandle ranger = scene.addToWave("ranger", east(42, 2));
    scene.run(15);
    EXPECT_EQ(scene[ranger].state, State::Escort);
    EXPECT_LT(distance(scene[ranger].position, scene[brute].position), 4 * tileSize);
    EXPECT_LT(scene[brute].position.x, east(22).x);
}

TEST(WaveRanger, PicksOffOnlyThoseWhoManTheWall) {
    for (const bool manning : {false, true}) {
        Theatre scene(plain());
        raiseWall(scene, 14);
        const UnitHandle defender = scene.dummy(east(manning ? 13 : 11, 2));
        scene.addToWave("ranger", east(20));
        scene.run(5);
        EXPECT_EQ(scene.harmTo(defender) > 0, manning);
    }
}

TEST(WaveRanger, DodgesABallistaButNotACatapult) {
    const auto firstShotHits = [](std::string_view tower, const std::string& rules) {
        Theatre scene(plain(), {.rules = "kinds.ranger.health = 1000\n" + rules});
        scene.build(tower, middle + Tile{20, -8});
        const UnitHandle ranger = scene.addToWave("ranger", east(27));
        scene.until([&] { return scene.world().projectiles.size() > 0; }, 5);
        scene.run(1.5F);
        return scene[ranger].health < 1000;
    };
    EXPECT_FALSE(firstShotHits("ballista_tower", ""));
    EXPECT_TRUE(firstShotHits("ballista_tower", "kinds.ranger.danger_length = 0"));
    EXPECT_TRUE(firstShotHits("catapult", ""));
}

TEST(WaveWisp, CrossesAWallToPutOutATorchAndThenCarriesAVillagerOff) {
    for (const bool struck : {false, true}) {
        Theatre scene(plain(), {.rules = "kinds.lumberjack.panic_gap = 0"});
        raiseWall(scene, 14);
        scene.build("torch", middle + Tile{12, 3});
        scene.add("lumberjack", east(8));
        const UnitHandle wisp = scene.addToWave("wisp", east(40));
        EXPECT_THAT(scene.filmUntil(wisp, State::Abduct, 30).states(), Contains(State::Douse));
        EXPECT_EQ(healthAt(scene, middle + Tile{12, 3}), 5);
        EXPECT_EQ(scene.count("lumberjack"), 0);
        scene.run(3);
        EXPECT_EQ(std::ranges::count(scene.match.save().things, "lumberjack", &SavedThing::kind), 1);
        if (struck) scene.hit(wisp, 10, east(8));
        scene.run(10);
        EXPECT_FALSE(scene.alive(wisp));
        EXPECT_EQ(scene.count("lumberjack"), struck ? 1 : 0);
    }
}

TEST(WaveBrute, BreachesAwayFromTheTowersThatTheHordeKnowsOfAndTheSwarmFollowsItIn) {
    Theatre scene(plain(), {.rules = "kinds.town_centre.health = 1e6\nkinds.brute.wall_damage = 1"});
    raiseWall(scene, 8);
    // Danger along all of the wall but its southern end.
    DangerMap& danger = scene.world().memory.belief.danger;
    danger = {2, 28, std::vector<std::uint8_t>(std::size_t{28} * 13)};
    for (int row = 0; row < 10; ++row) std::fill_n(danger.cells.begin() + row * 28 + 8, 4, 80);
    scene.addToWave("brute", east(16));
    const auto breach = [&] {
        int y = 0;
        while (y < 25 && scene.stands({middle.x + 8, y})) ++y;
        return y;
    };
    ASSERT_LT(scene.until([&] { return breach() < 25; }, 100), never);
    EXPECT_GE(breach(), 20);

    const UnitHandle swarmling = scene.addToWave("swarmling", east(20, -6));
    EXPECT_LT(scene.until([&] { return scene[swarmling].position.x < east(6).x; }, 20), never);
}

TEST(Panic, SavesAVillagerFromAWisp) {
    for (const bool panics : {false, true}) {
        Theatre scene(plain(), {.rules = panics ? "" : "kinds.lumberjack.panic_gap = 0"});
        const UnitHandle villager = scene.add("lumberjack", east(24));
        scene.addToWave("wisp", east(32));
        scene.run(8);
        EXPECT_EQ(scene.alive(villager), panics);
    }
}

} // namespace
} // namespace stockade
