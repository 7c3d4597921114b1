#include "server/content/layered_rules.hpp"
#include "server/content/map_file.hpp"
#include "tests/server/script/scripted_scene.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace testing;

constexpr Vec2 middle = ScriptedScene::middle;

ArenaOptions withExample(const std::string& name, ArenaOptions options = {}) {
    options.layers = readLayers(std::vector{RuleLayer{RuleLayer::Type::Mod, name}});
    return options;
}

Match matchOn(const std::string& map, const ArenaOptions& options) {
    const auto book = parseRules(options.layers);
    return Match(setupOf(loadMap(mapAmong(book->mods, map), book->rules).level, options));
}

/// Plays with computer players until the condition holds.
bool playUntil(Match& match, float seconds, const std::function<bool()>& condition) {
    Pilots pilots(match);
    for (int tick = 0; tick < ticksIn(seconds) && !condition(); ++tick) match.step(pilots.play(match));
    EXPECT_THAT(match.takeScriptNotes(), IsEmpty());
    return condition();
}

TEST(ExampleMods, TheLanternMothCirclesWarnsDivesAndIsDazed) {
    Arena arena(openGround(20, 20), withExample("lantern_moth"));
    const UnitHandle moth = arena.add("lantern_moth", {150, 320});
    const UnitHandle dummy = arena.add("dummy", middle, 0, 100);
    std::vector<State> states;
    for (int tick = 0; tick < ticksIn(5.5F); ++tick) {
        arena.step();
        if (states.empty() || states.back() != arena[moth].state) states.push_back(arena[moth].state);
    }
    using enum State;
    EXPECT_THAT(states, ElementsAre(Circle, WindUp, Charge, Stunned, Circle));
    EXPECT_EQ(arena[dummy].health, 97);
    EXPECT_THAT(arena.match.takeScriptNotes(), IsEmpty());

    std::vector<std::string> media;
    for (const MediaUse& use : arena.world().book.media) media.push_back(use.file->path);
    EXPECT_THAT(media, ElementsAre("sprites/lantern_moth.png", "sounds/flutter.ogg", "sounds/snuff.ogg"));
    EXPECT_EQ(arena.match.rules()[arena[moth].kind].look.sprite, "wisp");
}

TEST(ExampleMods, LanternMothsComeWithTheSecondNight) {
    Match match =
        matchOn("greenvale", withExample("lantern_moth",
                                         {.rules = "survival.first_day_seconds = 1\nsurvival.skipped_night_seconds = 0",
                                          .mode = Mode::Survival,
                                          .computerPlayers = 2,
                                          .startNight = 2}));
    const KindId kind = match.rules().kindNamed("lantern_moth").value();
    const auto circles = [&](const Unit& unit) { return unit.kind == kind && unit.state == State::Circle; };
    EXPECT_TRUE(playUntil(match, 120, [&] { return std::ranges::any_of(match.world().units, circles); }));
}

TEST(ExampleMods, AComputerPlayerHuntsLuaStalkersOnTheirOwnMap) {
    Match match = matchOn("thicket", withExample("lua_stalker", {.computerPlayers = 1}));
    EXPECT_TRUE(playUntil(match, 120, [&] { return match.world().players[0].tally.kills >= 2; }));
}

TEST(ExampleMods, ALastStandIsWonByOutlastingEveryRound) {
    Match match =
        matchOn("ring", withExample("last_stand", {.rules = "mods.last_stand.lives = 500", .computerPlayers = 3}));
    ASSERT_TRUE(playUntil(match, 900, [&] { return match.standing().phase == Phase::Over; }));
    EXPECT_EQ(match.standing().outcome, Outcome::Won);
    EXPECT_EQ(match.world().players[0].upgrades.size(), 4U);
    EXPECT_EQ(match.creatures(), 0);
}

TEST(ExampleMods, ALastStandIsLostWithTheLastLife) {
    Match match = matchOn("ring", withExample("last_stand"));
    joinNow(match, "Idle");
    ASSERT_TRUE(playUntil(match, 300, [&] { return match.standing().phase == Phase::Over; }));
    EXPECT_EQ(match.announcements().back().text, "The last life was lost in round 1");
    EXPECT_EQ(match.world().players[0].tally.deaths, 5);
}

} // namespace
} // namespace stockade
