#include "tests/server/script/scripted_scene.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace testing;

constexpr Vec2 middle = ScriptedScene::middle;

constexpr const char* diary = R"(return {
  on_start = function() print("start", match.mode, match.night) end,
  on_join = function(player) print("join", player.name) end,
  on_leave = function(name) print("leave", name) end,
  on_death = function(victim, killer) print("death", victim.kind, killer and killer.name) end,
  on_dusk = function(night) print("dusk", night) for _, m in ipairs(match:all("monster")) do match:remove(m) end end,
  on_tick = function() if match.phase == "night" then for _, m in ipairs(match:all("monster")) do match:remove(m) end end end,
  on_dawn = function(night) print("dawn", night) match:finish("lost", "Enough") end,
  on_end = function(outcome) print("end", outcome, match.phase) end,
})";

std::string atStart(const std::string& code) { return "return { on_start = function()\n" + code + "\nend }"; }

TEST(Hooks, AreCalledAsAMatchOfSurvivalGoes) {
    Drawing rows = openGround(30, 12);
    rows[5][3] = 'C';
    rows[5][27] = 'L';
    ScriptedScene scene(rows, {{"diary", diary}}, {.rules = "survival.first_day_seconds = 3", .mode = Mode::Survival});
    const PlayerId player = scene.join({320, 64});
    scene.add("swarmling", {345, 64}, 0, 0.1F);
    scene.press(player, {.strike = true});
    scene.run(1);
    scene.command(player, Leave{});
    ASSERT_TRUE(scene.runUntil([&] { return scene.match.standing().phase == Phase::Over; }, 200));
    EXPECT_THAT(scene.notes(), ElementsAre("start survival 1", "join Ada", "death swarmling Ada", "leave Ada", "dusk 1",
                                           "dawn 2", "end lost over"));
    EXPECT_EQ(scene.match.announcements().back().text, "Enough");
}

TEST(Hooks, CanSpawnHurtHealMoveAndGive) {
    ScriptedScene scene(
        {{"moth", thinking("if self.age < 0.02 then print(self.memory.orders) end")}, {"mode", atStart(R"(
        local player = match:players()[1]
        match:spawn("moth", 100, 100, { health = 3 }).memory.orders = "wait"
        local wall = match:spawn("wall", 200, 200)
        print(match:spawn("wall", 200, 200), match:is_free(wall), match:line_of_sight(150, 208, 250, 208))
        match:hurt(wall, 10) match:heal(wall, 4) print(wall.max_health - wall.health)
        match:hurt(player, 1e6) print(player.alive) match:revive(player)
        match:teleport(player, 500, 400) match:mark("slam", player)
        print(match:give(player, "axe"), match:count("moth"), #match:all("building"), #match:near("wall", 190, 190, 50))
        match:give_pick(player) match:add_score(player, 7) match:add_stores(30, 2)
        match:announce("Hear ye", wall) match:tell(player, "Psst"))")}});
    const PlayerId id = scene.join(middle);
    scene.step();
    EXPECT_THAT(scene.match.announcements(), ElementsAre(FieldsAre(_, "Hear ye", Vec2{208, 208}, PlayerId::None),
                                                         FieldsAre(_, "Psst", std::nullopt, id)));
    scene.run(2);
    EXPECT_THAT(scene.notes(), ElementsAre("nil false false", "6.0", "false", "true 1 1 1", "wait"));
    const Player& player = *scene.world().player(id);
    EXPECT_EQ(scene.the("moth").health, 15);
    EXPECT_EQ(scene[id].position, (Vec2{500, 400}));
    EXPECT_EQ(scene[id].health, player.abilities.maxHealth);
    EXPECT_EQ(scene.match.rules()[player.abilities.strike].name, "axe");
    EXPECT_THAT(player.offers, Not(IsEmpty()));
    EXPECT_EQ(std::tie(player.tally.score, scene.match.standing().wood, scene.match.standing().stone),
              std::tuple(7, 30, 2));
}

TEST(Hooks, OneThatLoopsIsDroppedAndOneThatErrsIsNamedOnceAndTheOthersGoOn) {
    ScriptedScene scene({{"a", "return { on_tick = function()\nwhile true do end end, on_dust = print }"},
                         {"b", "return { on_tick = function()\n\nticks = (ticks or 0) + 1 error(ticks .. '!') end }"},
                         {"c", "return { on_tick = function() if match:every(1) then print(ticks) end end }"}});
    scene.run(1);
    EXPECT_THAT(scene.notes(), ElementsAre(StartsWith("test/scripts/a.lua:2: on_dust is not a hook"),
                                           StartsWith("test/scripts/a.lua:2: the hooks ran for over"),
                                           "test/scripts/b.lua:3: 1!", "60"));
}

TEST(Hooks, OneThatIsLeftTooFewStepsIsNotDropped) {
    ScriptedScene scene(ScriptTexts{
        {"a", "return { on_tick = function() if match.time < 0.06 then for _ = 1, 990000 do end end end }"},
        {"b", "return { on_tick = function() for _ = 1, 20000 do end if match:every(1) then print('b') end end }"}});
    scene.run(1);
    EXPECT_THAT(scene.notes(), ElementsAre(StartsWith("test/scripts/b.lua:1: together the hooks ran"), "b"));
}

TEST(Hooks, OneOfDeathOutlastsAMassacre) {
    ScriptedScene scene(ScriptTexts{{"a", R"(return { on_tick = function()
          if match.time < 0.02 then for _, wisp in ipairs(match:all("wisp")) do match:hurt(wisp, 100) end end
          if match:every(1) then match:hurt(match:spawn("swarmling", 99, 99), 100) end
        end, on_death = function(victim)
          for _ = 1, 20000 do end
          if victim.kind == "swarmling" then print("heard") end
        end })"}},
                        {.spawns = {{"wisp", 100}}});
    scene.run(1.1F);
    EXPECT_THAT(scene.notes(), ElementsAre(HasSubstr("was cut short or skipped"), "heard"));
}

TEST(Hooks, DeathsThatBreedDeathsEnd) {
    ScriptedScene scene(ScriptTexts{{"a", R"(local function kill() match:hurt(match:spawn("wisp", 9, 9), 100) end
        return { on_start = kill, on_death = kill })"}});
    scene.run(0.1F);
    EXPECT_THAT(scene.notes(), ElementsAre(HasSubstr("the hooks ran for over")));
}

TEST(Hooks, TheMatchsMemoryOutlastsASaveAndAReload) {
    const ScriptTexts scripts{{"a", R"(local m = match.memory
        if m.list then print(m.list[1], m.list[2], m.list[3] == "é\0\"\n", m[0.5], m.huge, m.least, m.player, m.code) end
        return { on_start = function()
          print("start")
          match.memory = { list = { 1, 2.0, "é\0\"\n" }, [0.5] = false, huge = -math.huge, least = math.mininteger,
                           player = match:players()[1], code = print }
        end, on_join = function() print("join") end })"}};
    const std::string kept = "1 2.0 true false -inf -9223372036854775808 nil nil";
    ScriptedScene scene(scripts);
    scene.join(middle);
    scene.run(0.1F);
    EXPECT_THAT(scene.match.reloadScripts(scene.match.mods()), IsEmpty());
    scene.step();
    EXPECT_THAT(scene.notes(), ElementsAre("start", "join", kept));

    Match resumed(setupOf(drawnLevel(openGround(20, 20)), withScripts(scripts)), scene.match.save());
    resumed.step();
    EXPECT_THAT(resumed.takeScriptNotes(), ElementsAre(Field(&ScriptNote::text, kept)));
}

TEST(Hooks, AMemoryIsSavedWithoutItsCycles) {
    ScriptedScene scene(ScriptTexts{{"a", R"(local m, a = match.memory, { n = 1 }
        a.me, a.up, m.a, m.b, m.score = a, m, a, a, 5)"}});
    EXPECT_EQ(scene.match.save().modMemories.at("test"), R"({["a"]={["n"]=1},["b"]={["n"]=1},["score"]=5})");
    EXPECT_THAT(scene.notes(), IsEmpty());
}

TEST(Hooks, AMemoryIsSavedUpToItsLimits) {
    const std::pair<const char*, bool> cases[] = {
        {"for _ = 1, 15 do m.a = {} m = m.a end", true},
        {"for _ = 1, 16 do m.a = {} m = m.a end", false},
        {"for _ = 1, 14 do local t = {} for i = 1, 9 do m[i] = t end m = t end", false},
        {"local t = {} for i = 1, 60000 do t[-i] = 1 end for i = 1, 60000 do t[-i] = nil end "
         "for i = 1, 20000 do m[i] = t end",
         true},
    };
    for (const auto& [code, kept] : cases) {
        ScriptedScene scene(ScriptTexts{{"a", std::string("local m = match.memory ") + code}});
        EXPECT_EQ(scene.match.save().modMemories.at("test") != "{}", kept) << code;
        EXPECT_EQ(scene.notes().size(), kept ? 0U : 1U) << code;
    }
}

TEST(Hooks, AModsScriptsShareLibrariesAndGlobalsButModsShareNothing) {
    const auto other = modOf({{"a", "print(shared, match.keys.lives)"}});
    other->name = "other";
    ArenaOptions options = withScripts({{"a", "shared = require('Lib').answer"},
                                        {"b", "print(shared, match.keys.lives)"},
                                        {"lib", "print('once') return { answer = 42 }"}},
                                       {.rules = "mods.test.lives = 3"});
    options.layers.push_back({.mod = other});
    Arena arena({"."}, options);
    const auto says = [](const char* text) { return Field(&ScriptNote::text, text); };
    EXPECT_THAT(arena.match.takeScriptNotes(), ElementsAre(says("once"), says("42 3"), says("nil nil")));
}

} // namespace
} // namespace stockade
