#include "tests/server/script/scripted_scene.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace testing;

constexpr Vec2 middle = ScriptedScene::middle;

constexpr const char* moth = R"(-- scripts/moth.lua, used by a kind with behaviour = "moth"
return {
  think = function(self)
    local player = self:nearest_player(200)      -- nil if none is within 200 px
    if not player then return self:become("rest", "nobody is near") end
    self:become("follow", "a player came close") -- shown in traces and the overlay
    self:go_to(player.x, player.y)
  end,
}
)";

TEST(ScriptedCreature, TheMothRestsFollowsRoundAWallAndRestsAgain) {
    ScriptedScene scene({"...#..........", //
                         ".m.#.x......y.", //
                         ".............."},
                        {{"moth", moth}});
    const UnitHandle unit = scene.add("moth", scene.at('m'));
    const UnitHandle player = scene[scene.join(scene.at('y'))].handle;
    scene.run(1);
    EXPECT_EQ(scene[unit].position, scene.at('m'));
    EXPECT_EQ(scene.traced(unit).stateName + ": " + scene.traced(unit).reason, "rest: nobody is near");

    scene.put(player, scene.at('x'));
    scene.run(4);
    EXPECT_LT(distance(scene[unit].position, scene[player].position), 30);
    EXPECT_EQ(scene.traced(unit).stateName + ": " + scene.traced(unit).reason, "follow: a player came close");
    EXPECT_THAT(scene.study(unit).changes, ElementsAre(FieldsAre(_, State::Scripted, "rest: nobody is near"),
                                                       FieldsAre(_, State::Scripted, "follow: a player came close")));

    scene.put(player, scene.at('y'));
    scene.step();
    const Vec2 stopped = scene[unit].position;
    scene.run(1);
    EXPECT_EQ(scene[unit].position, stopped);
    EXPECT_THAT(scene.notes(), IsEmpty());
}

TEST(ScriptedCreature, TheOverlayShowsItsStateDrawingsMemoryAndNotes) {
    ScriptedScene scene({{"moth", thinking(R"(self:become("rest", "tired") self.memory.bites = 2
        self.memory.prey = self:nearest_player() self:note("mood", "calm")
        self:draw_range(50, 0xFF0000) self:draw_cone(90, 45) self:draw_circle(1, 2, 3) self:draw_spot(self)
        for _ = 1, 50 do self:draw_line({ x = 5, y = 6 }) end)")}});
    const UnitHandle unit = scene.add("moth", middle);
    scene.join({32, 32});
    scene.run(0.1F);
    const UnitOverlay overlay = scene.study(unit);
    EXPECT_THAT(overlay.variables, ElementsAre("script: moth.lua", "bites: 2", "prey: Ada", "mood: calm"));
    ASSERT_EQ(overlay.shapes.size(), 16U);
    EXPECT_THAT(overlay.shapes[0], FieldsAre(DebugShape::Shape::Circle, 0xFF0000U, true, _, _, 50, _));
    EXPECT_EQ(overlay.shapes[4].to, (Vec2{5, 6}));
    const UnitOverlay afar = scene.match.aiOverlay({.minds = true, .view = Box::around(middle, 8)}).units.at(0);
    EXPECT_THAT(afar.changes, ElementsAre(FieldsAre(_, State::Scripted, "rest:")));
    EXPECT_THAT(afar.variables, IsEmpty());
}

TEST(ScriptedCreature, ReadsItsKindsKeysAndKeepsItsOwnMemory) {
    ScriptedScene scene({{"moth", thinking(R"(self.memory.count = (self.memory.count or 0) + 1
        local k = self.keys
        if self.memory.count == 3 then print(self.kind, k.health, k.fear, k.likes[2], k.wings.left, self.age) end)")}},
                        {.rules = "[kinds.moth]\nfear = 0.5\nlikes = ['lamps', 'wool']\nwings = { left = true }"});
    scene.add("moth", middle);
    scene.add("moth", {32, 32});
    scene.run(1);
    EXPECT_THAT(scene.notes(), AllOf(SizeIs(2), Each("moth 5 0.5 wool true 0.05")));
}

TEST(ScriptedCreature, StrikesOnlyWithinReachAndAtItsCooldown) {
    const auto harmAt = [](float away) {
        ScriptedScene scene({{"moth", thinking("self:strike(self:nearest_player())")}},
                            {.rules = "kinds.moth = { damage = 2, cooldown = 0.5, reach = 60 }"});
        scene.add("moth", middle);
        const UnitHandle dummy = scene.add("dummy", middle + Vec2{away, 0}, 0, 100);
        scene.run(2);
        return 100 - scene[dummy].health;
    };
    EXPECT_EQ(harmAt(58), 8);
    EXPECT_EQ(harmAt(62), 0);
}

TEST(ScriptedCreature, ShootsSmashesSummonsAndHeals) {
    ScriptedScene scene({{"moth", thinking(R"(local m, player = self.memory, self:nearest_player()
        if not m.shot then m.shot = self:shoot(player) self:summon("dummy_free", 3) self:heal(2)
        elseif not m.smashed then m.smashed = self:smash("slam", player, 0.5, 10) end)")}},
                        {.rules = "kinds.moth = { damage = 3, projectile = 'bolt', range = 300 }\n"
                                  "kinds.dummy_free = { like = 'swarmling', damage = 0, speed = 1 }"});
    const UnitHandle unit = scene.add("moth", middle, 0, 1);
    const UnitHandle dummy = scene.add("dummy", middle + Vec2{200, 0}, 0, 100);
    scene.run(3);
    EXPECT_THAT(scene.notes(), IsEmpty());
    EXPECT_EQ(scene[dummy].health, 87);
    EXPECT_EQ(scene.count("dummy_free"), 3);
    EXPECT_EQ(scene[unit].health, 3);
}

TEST(ScriptedCreature, SensesWhatIsAboutIt) {
    ScriptedScene scene({"H..#.....", //
                         "..m#.d...", //
                         "l.z......"},
                        {{"moth", thinking(R"(if self.age > 0.02 then return end
        local dummy = self:nearest_player()
        print(self:nearest_villager().kind, self:nearest_monster().kind, self:nearest_building().kind, self:nearest_shot())
        print(self:nearest_player(90), self:nearest_player(200, function(p) return self:can_see(p) end))
        print(self:can_walk_to(dummy), self:can_reach(dummy), self:can_reach(-5, 9), self:touches(dummy))
        print(self:in_cone(80, 10, 50, 90), self:in_cone(80, 10, 50, 200), self:distance_to(dummy), self:angle_to(dummy)))")}});
    scene.add("moth", scene.at('m'));
    scene.step();
    EXPECT_THAT(scene.notes(), ElementsAre("lumberjack swarmling house nil", "nil nil", "false true false false",
                                           "false true 96.0 0.0"));
}

TEST(ScriptedCreature, InAWaveItRaidsThroughAWall) {
    ScriptedScene scene({"m..W..d"}, {{"moth", thinking("self:raid()")}}, {.rules = "kinds.moth.damage = 1000"});
    const UnitHandle unit = scene.add("moth", scene.at('m'));
    scene.step();
    EXPECT_TRUE(scene.runUntil([&] { return scene.count("wall") == 0; }, 10));
    EXPECT_EQ(scene.traced(unit).stateName, "attack");
    EXPECT_THAT(scene.notes(), IsEmpty());
}

TEST(ScriptedCreature, AThingThatHasGoneIsSafeToKeep) {
    ScriptedScene scene({{"moth", thinking(R"(local m = self.memory
        m.prey = m.prey or self:nearest_player()
        self:strike(m.prey, 1000)
        if not m.prey.alive and not m.told then m.told = true print(m.prey.x, m.prey.health, m.prey.facing) end)")}});
    scene.add("moth", middle);
    scene.add("dummy", middle + Vec2{25, 0});
    scene.run(2);
    EXPECT_THAT(scene.notes(), ElementsAre("345.0 0.0 nil"));
}

TEST(ScriptedCreature, AWrongCallSaysWhatIsWrong) {
    const std::pair<const char*, const char*> calls[] = {
        {"self.become('rest')", "call this with a colon"},
        {"self:nearest_playr()", "a thing has no `nearest_playr`"},
        {"self.health = 3", "cannot set `health`"},
        {"self:go_to(nil)", "a place (x, y, or a thing) expected, got nil"},
        {"self:go_to(0 / 0, 1)", "NaN"},
        {"self:go_to({ x = 1 })", "a place needs the numbers `x` and `y`"},
        {"self:move(0, 1e9)", "must be from 0 to 2000"},
        {"self:become('Very Cross')", "a state's name is"},
        {"self:shoot(1, 1)", "needs the keys `projectile` and `range`"},
        {"self:summon('wall')", "\"wall\" is a building"},
        {"self:nearest_player():stand()", "only a creature itself can do this"},
        {"match:spawn('wisp', 1, 1)", "only a hook"},
        {"match.count('wisp')", "call this with a colon"},
        {"match:count('wasp')", "no kind or role called \"wasp\""},
        {"require 'nothing'", "this mod has no scripts/nothing.lua"},
    };
    for (const auto& [call, complaint] : calls) {
        ScriptedScene scene({"m.d"}, {{"moth", thinking(call)}});
        scene.add("moth", scene.at('m'));
        scene.step();
        EXPECT_THAT(scene.notes(), ElementsAre(AllOf(StartsWith("test/scripts/moth.lua:2: "), HasSubstr(complaint))));
    }
}

TEST(ScriptedCreature, AReloadRestartsOneThatFailedUnlessTheNewScriptDoesNotLoad) {
    ScriptedScene scene({{"moth", thinking("error('oh')")}});
    const UnitHandle unit = scene.add("moth", middle);
    scene.step();
    EXPECT_EQ(scene.traced(unit).stateName + ", " + scene.traced(unit).reason, "stopped, scripts/moth.lua:2: oh");
    ASSERT_THAT(scene.match.reloadScripts({modOf({{"moth", thinking("self:move(0)")}})}), IsEmpty());
    for (const ScriptTexts& broken : {ScriptTexts{{"moth", "return {"}}, {{"moth", "return {}"}}, {{"other", ""}}}) {
        EXPECT_THAT(scene.match.reloadScripts({modOf(broken)}), SizeIs(1));
    }
    scene.run(1);
    EXPECT_NEAR(scene[unit].position.x, middle.x + 60, 0.1);
    EXPECT_EQ(scene[unit].state, State::Idle);
}

} // namespace
} // namespace stockade
