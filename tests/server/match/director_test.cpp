#include "server/content/map_file.hpp"
#include "server/sim/combat/combat.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <set>

namespace stockade {
namespace {

Match greenvale(std::uint64_t seed, int night, std::string rules = "") {
    static const Level level = loadMap("greenvale").level;
    return Match(
        setupOf(level, {.rules = std::move(rules), .mode = Mode::Survival, .seed = seed, .startNight = night}));
}

int totalOf(std::span<const int> counts) { return std::accumulate(counts.begin(), counts.end(), 0); }

TEST(Themes, GiveEachSeedItsOwnWavesAndRepeatWithIt) {
    std::set<std::pair<std::string, std::vector<int>>> waves;
    std::set<std::string> themes;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const Forecast forecast = greenvale(seed, 6).standing().forecast;
        waves.emplace(forecast.theme, forecast.counts);
        themes.insert(forecast.theme);
    }
    EXPECT_GE(waves.size(), 10U);
    EXPECT_EQ(themes.size(), 4U);
    EXPECT_EQ(greenvale(3, 6).standing().forecast, greenvale(3, 6).standing().forecast);
}

TEST(Themes, SpendAtMostHalfOfANightOnSwarmlings) {
    for (int night = 1; night <= 10; ++night) {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const Hamlet hamlet({.seed = seed, .startNight = night});
            const Forecast& forecast = hamlet.standing().forecast;
            float swarm = 0;
            float others = 0;
            for (std::size_t row = 0; row < forecast.kinds.size(); ++row) {
                const Kind& kind = hamlet.match.rules()[forecast.kinds[row]];
                if (kind.name != "warlord")
                    (kind.name == "swarmling" ? swarm : others) +=
                        kind.health * static_cast<float>(forecast.counts[row]);
            }
            EXPECT_GT(swarm, 0) << "night " << night << ", seed " << seed;
            EXPECT_LE(swarm, others) << "night " << night << ", seed " << seed;
        }
    }
}

TEST(Forecast, NamesEveryLairAndMonsterThatComesAndNoOther) {
    const std::string rules = "survival = { first_day_seconds = 1, skipped_night_seconds = 0 }\nwaves = { "
                              "surge_seconds = 2, lull_seconds = 1 }";
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Match match = greenvale(seed, 6, rules);
        const Forecast forecast = match.standing().forecast;
        std::set<std::size_t> lairsUsed;
        while (match.standing().night == 6) {
            match.step();
            for (Unit& unit : match.world().units) {
                if (!unit.inWave) continue;
                const auto lair = std::ranges::find_if(
                    forecast.lairs, [&](Vec2 place) { return within(place, unit.position, 6 * tileSize); });
                lairsUsed.insert(static_cast<std::size_t>(lair - forecast.lairs.begin()));
                hurt(match.world(), unit, {.damage = unit.health}, {}, {});
            }
        }
        EXPECT_EQ(lairsUsed, (std::set<std::size_t>{0, 1, 2})) << forecast.theme;
        const std::vector<int>& spawned = match.nights().front().spawned;
        for (std::size_t row = 0; row < forecast.kinds.size(); ++row)
            EXPECT_EQ(spawned[rowOf(forecast.kinds[row])], forecast.counts[row]);
        EXPECT_EQ(totalOf(spawned), totalOf(forecast.counts));
    }
}

TEST(Director, HoldsAWaveBackWhileTheTeamIsHardPressedButNeverMakesItSmaller) {
    std::vector<int> lastCame;
    for (const bool pressed : {false, true}) {
        Hamlet hamlet({.rules = "kinds.town_centre.health = 1e6\nsurvival.first_day_seconds = 1", .startNight = 2});
        const PlayerId ada = hamlet.join(centreOf({2, 2}));
        hamlet.runTo(Phase::Night);
        const int forecast = totalOf(hamlet.standing().forecast.counts);
        const auto sent = [&] { return totalOf(hamlet.match.nights().front().spawned); };
        hamlet.run(5);
        if (pressed) {
            maul(hamlet, hamlet[ada], 99);
            maul(hamlet, hamlet[ada], 99);
            hamlet.run(0.1F);
            EXPECT_EQ(hamlet.standing().pace, Pace::Peak);
            const int before = sent();
            hamlet.run(5);
            EXPECT_EQ(hamlet.standing().pace, Pace::Relief);
            const Standing standing = hamlet.standing();
            const SavedMatch saved = hamlet.match.save();
            EXPECT_EQ(
                Match(setupOf(drawnLevel(Hamlet::meadow()), {.mode = Mode::Survival}), saved).standing().phaseEnds,
                standing.phaseEnds);
            hamlet.run(5);
            EXPECT_EQ(sent(), before);
        }
        ASSERT_TRUE(hamlet.runUntil([&] { return sent() == forecast; }, 90));
        lastCame.push_back(hamlet.match.now() - hamlet.standing().phaseBegan);
    }
    EXPECT_GT(lastCame[1], lastCame[0] + ticksIn(10));
}

TEST(NightRecord, CountsWhatANightCost) {
    Hamlet hamlet({.rules = std::string(Hamlet::brisk) + "nights.1.themed = false"});
    const PlayerId ada = hamlet.join(centreOf(Hamlet::field));
    const UnitHandle villager = hamlet.add("lumberjack", centreOf(Hamlet::field + Tile{0, 4}));
    const std::array built{hamlet.build("wall", {3, 3}), hamlet.build("gate", {4, 3}), hamlet.build("house", {6, 3}),
                           hamlet.build("torch", {9, 3})};
    EXPECT_TRUE(hamlet.match.nights().empty());
    hamlet.runTo(Phase::Night);
    maul(hamlet, hamlet[ada], 1000);
    maul(hamlet, hamlet[villager], 1000);
    for (const StructureHandle handle : built) damage(hamlet.world(), *hamlet.world().structures.find(handle), 1000);
    damage(hamlet.world(), *hamlet.world().structures.at(Hamlet::middle), 500);
    hamlet.runTo(Phase::Day);
    ASSERT_EQ(hamlet.match.nights().size(), 1U);
    EXPECT_THAT(hamlet.match.nights().front(), testing::FieldsAre(1, 1, 1, 1, 2, 1500, testing::_));
}

} // namespace
} // namespace stockade
