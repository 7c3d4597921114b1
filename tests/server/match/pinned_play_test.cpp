// Whole seeded matches, pinned by their hashes. A change that is not meant to alter play must leave these alone. One
// that is meant to, such as to the default rules or a shipped map, pins them anew and says why in its commit.
#include "server/content/map_file.hpp"
#include "tests/server/arena/arena.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

Match matchOn(const std::string& map, const ArenaOptions& options) {
    return Match(setupOf(loadMap(map).level, options));
}

PlayerInput randomInput(Random& random) {
    const auto axis = [&] { return static_cast<std::int8_t>(127 * (random.below(3) - 1)); };
    return {.moveX = axis(),
            .moveY = axis(),
            .strike = random.chance(0.5F),
            .shoot = random.chance(0.5F),
            .dash = random.chance(0.1F),
            .use = random.chance(0.3F)};
}

/// Two people press keys at random and build walls, a third drops in, one goes away and one leaves.
std::uint64_t hashAfterPeoplePlay(Match match, int ticks) {
    Random random(7);
    std::vector<SeatInput> held;
    for (int tick = 0; tick < ticks; ++tick) {
        std::vector<SeatCommand> commands;
        if (tick == 0 || tick == 1 || tick == ticks / 3) {
            const PlayerId seat = match.lowestFreeSeat();
            commands = {{seat, Join{"Ada"}}, {seat, ReadyOrder{}}};
            held.push_back({.player = seat, .rewindTicks = 6.5F});
        }
        if (tick == ticks / 2) commands.push_back({held[0].player, SetAway{}});
        if (tick == 3 * ticks / 4) commands.push_back({held[1].player, Leave{}});
        if (tick % 90 == 45) {
            const Tile site = tileAt(match.character(held.back().player).motion.position) + Tile{1, 1};
            commands.push_back({held.back().player, BuildOrder{match.rules().kindNamed("wall").value(), site}});
        }
        for (SeatInput& keys : held) {
            if (tick % 20 == 0) keys.input = randomInput(random);
        }
        match.step({commands, held});
    }
    return match.hash();
}

std::uint64_t hashAfterPilotsPlay(Match match, int ticks) {
    Pilots pilots(match);
    for (int tick = 0; tick < ticks; ++tick) match.step(pilots.play(match));
    return match.hash();
}

TEST(PinnedPlay, AHuntOfEveryCreature) {
    const std::vector<ExtraSpawn> spawns{{"stalker", 9}, {"spitter", 5},    {"wisp", 2},
                                         {"scout", 5},   {"ranger", 5},     {"brute", 3},
                                         {"warlord", 1}, {"swarmling", 20}, {"lumberjack", 6}};
    EXPECT_EQ(hashAfterPeoplePlay(matchOn("village", {.spawns = spawns}), ticksIn(90)), 11766602256441186840U);
}

TEST(PinnedPlay, ADayAndANightOfSurvival) {
    EXPECT_EQ(
        hashAfterPeoplePlay(matchOn("greenvale", {.mode = Mode::Survival, .seed = 2, .startNight = 5}), ticksIn(200)),
        13142634429563426072U);
}

TEST(PinnedPlay, VersusBetweenPeople) {
    EXPECT_EQ(hashAfterPeoplePlay(matchOn("arena", {.mode = Mode::Versus, .seed = 3}), ticksIn(120)),
              15537190605317790808U);
}

TEST(PinnedPlay, AHordeOnOneThreadOrTwo) {
    for (const int threads : {1, 2}) {
        const ArenaOptions options{.seed = 4, .spawns = {{"swarmling", 2500}, {"stalker", 100}}, .threads = threads};
        EXPECT_EQ(hashAfterPeoplePlay(matchOn("greenvale", options), ticksIn(10)), 16685901213610931518U);
    }
}

TEST(PinnedPlay, SurvivalByPilots) {
    const ArenaOptions options{.mode = Mode::Survival, .seed = 5, .computerPlayers = 4};
    EXPECT_EQ(hashAfterPilotsPlay(matchOn("riverford", options), ticksIn(240)), 16285468850066029561U);
}

TEST(PinnedPlay, TheHashSeesRandomStatesAndTallies) {
    Arena arena({"s...", "...."});
    const PlayerId ada = arena.join({100, 40});
    const std::uint64_t before = arena.match.hash();
    arena.world().random.next();
    const std::uint64_t drawn = arena.match.hash();
    ++arena.world().player(ada)->tally.revives;
    EXPECT_NE(drawn, before);
    EXPECT_NE(arena.match.hash(), drawn);
}

} // namespace
} // namespace stockade
