#include "tests/server/script/scripted_scene.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace testing;

constexpr Vec2 middle = ScriptedScene::middle;

constexpr const char* steps = "ran for over 100000 steps";
constexpr const char* burst = "took over 8 MB of memory at once";

/// Three creatures run the code, which is one line. It must be named once, stop them, and stop nothing else.
void expectContained(const std::string& code, const char* complaint) {
    SCOPED_TRACE(code);
    ScriptedScene scene({{"moth", thinking("self:move(0); " + code)}, {"sound", thinking("self:move(90)")}},
                        {.rules = "kinds.sound.behaviour = 'sound'"});
    const UnitHandle faulty = scene.add("moth", middle);
    scene.add("moth", {32, 32});
    scene.add("moth", {96, 32});
    const UnitHandle sound = scene.add("sound", {500, 100});
    scene.run(0.5F);
    EXPECT_THAT(scene.notes(), ElementsAre(AllOf(StartsWith("test/scripts/moth.lua:2: "), HasSubstr(complaint))));
    EXPECT_EQ(scene[faulty].position, middle);
    EXPECT_NEAR(scene[sound].position.y, 130, 0.1);
}

/// What a script prints as it loads.
std::vector<std::string> printedBy(const std::string& code) {
    ScriptedScene scene(ScriptTexts{{"main", code}});
    return scene.notes();
}

TEST(Sandbox, AMistakeIsNamedOnceWithItsLine) {
    expectContained("local x = nil + self.id", "attempt to perform arithmetic");
    expectContained("error('creature ' .. self.id)", "creature ");
    expectContained("error({})", "not a string");
    expectContained("error('two\\nlines\\27', 0)", "two lines ");
}

TEST(Sandbox, NoLoopOutlastsItsBudget) {
    for (const char* code : {
             "while true do end",
             "::again:: goto again",
             "local function f() return f() end f()",
             "while true do pcall(function() while true do end end) end",
             "while true do pcall(error) end",
             "local function spin() while true do end end while true do xpcall(spin, spin) end",
             "local t = setmetatable({}, { __index = function() while true do end end }) return t.x",
             "tostring(setmetatable({}, { __tostring = function() while true do end end }))",
             "local function f() local c <close> = setmetatable({}, { __close = f }) while true do end end pcall(f)",
             "table.sort({ 3, 2, 1 }, function() while true do end end)",
             "self:nearest_monster(nil, function() while true do end end)",
             "while true do self:can_see(600, 600) end",
         }) {
        expectContained(code, steps);
    }
}

TEST(Sandbox, NoCallOfTheLibraryOutlastsIt) {
    for (const char* code : {
             "string.rep('', 1 << 60)",
             "('x'):rep(1 << 40)",
             "table.move({}, 1, 1 << 60, 2)",
             "table.unpack({}, 1, 1 << 40)",
             "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1 << 60)",
             "local t = {} for i = 1, 5000 do t[i] = i end while true do table.insert(t, 1, 0) end",
             "local t = {} for i = 1, 9000 do t[i] = -i end table.sort(t)",
             "local t = {} for i = 1, 3000 do t[i] = i end for _ in next, t do end",
         }) {
        expectContained(code, steps);
    }
    expectContained("table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)", "`__len`");
    expectContained("local function f() return tostring(setmetatable({}, { __tostring = f })) end f()",
                    "stack overflow");
}

TEST(Sandbox, APatternThatCouldTakeTooLongIsNamedAsSuch) {
    for (const char* code : {
             "('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40))",
             "('a'):rep(200):match('.-.-.-.-.-.-.-b')",
             "('a'):rep(200):match('^.-.-.-.-b')",
             "('a'):rep(200):gsub('a*a*a*a*a*b', '')",
             "for _ in ('^a'):rep(60):gmatch('^.-.-.-b') do end",
         }) {
        expectContained(code, "this pattern could take too many steps");
    }
    expectContained("while true do string.match('a few words', '%a+') end", steps);
}

TEST(Sandbox, AThoughtCanTrimALine) {
    for (const char* call : {"match('^%s*(.-)%s*$')", "gsub('^%s*(.-)%s*$', '%1')"}) {
        ScriptedScene scene({{"moth", thinking(std::string("print(#('ab '):rep(40):") + call + ")")}});
        scene.add("moth", middle);
        scene.step();
        EXPECT_THAT(scene.notes(), ElementsAre("119"));
    }
}

TEST(Sandbox, AMetatableThatIsChangedLaterCanMakeATableWeakButRunsNoFinaliser) {
    EXPECT_THAT(printedBy(R"(local m = {}
        local weak = setmetatable({}, m)
        weak[1] = setmetatable({}, m)
        m.__mode, m.__gc = "v", function() print("finalised") end
        for _ = 1, 20000 do local _ = {} end
        print(weak[1]))"),
                ElementsAre("nil"));
}

TEST(Sandbox, NoCallTakesMuchMemory) {
    expectContained("local s = 'x' while true do s = s .. s end", "a string of over 16 KB");
    expectContained("local s, t = ('x'):rep(9000), {} while true do t[#t + 1] = s .. #t end", burst);
    expectContained("local s, t = ('x'):rep(9000), {} while true do pcall(function() t[#t + 1] = s .. #t end) end",
                    burst);
    expectContained("string.pack('c2000000000', '')", burst);
}

TEST(Sandbox, ACreatureThatHoardsIsStoppedAndItsMemoryFreed) {
    const char* hoard = "local m = self.memory for _ = 1, 200 do m[#m + 1] = block .. #m end self:move(0, 1)";
    ScriptedScene scene({{"moth", "block = ('x'):rep(9000) " + thinking(hoard)}});
    const UnitHandle first = scene.add("moth", middle);
    scene.run(1);
    EXPECT_THAT(scene.notes(), ElementsAre("test/scripts/moth.lua:2: took the mod's memory past 64 MB"));
    EXPECT_EQ(scene.traced(first).stateName, "stopped");
    const UnitHandle second = scene.add("moth", {32, 32});
    scene.run(0.2F);
    EXPECT_EQ(scene.traced(second).stateName, "idle");
}

TEST(Sandbox, AModThatHoardsInAGlobalIsStoppedWhole) {
    const char* hoard = "for _ = 1, 200 do all[#all + 1] = block .. #all end";
    ScriptedScene scene({{"moth", "all, block = {}, ('x'):rep(9000) " + thinking(hoard)}});
    for (const float x : {32.0F, 96.0F, 160.0F}) scene.add("moth", {x, 32});
    scene.run(1);
    EXPECT_THAT(scene.notes(), ElementsAre(AllOf(HasSubstr("moth.lua:2: took"), HasSubstr("scripts are stopped"))));
    EXPECT_EQ(scene.traced(scene.the("moth").handle).stateName, "stopped");
}

TEST(Sandbox, NothingLeadsOutside) {
    expectContained("io.open('notes.txt')", "scripts cannot use files");
    expectContained("dofile('notes.lua')", "scripts cannot use files");
    expectContained("require '../mod'", "this mod has no");
    expectContained("os.time()", "the system or its clock");
    expectContained("load('return 1')", "cannot make code");
    expectContained("string.dump(print)", "field 'dump'");
    expectContained("coroutine.wrap(print)", "there is no `coroutine`");
    expectContained("collectgarbage('count')", "there is no `collectgarbage`");
    expectContained("math.randomseed()", "field 'randomseed'");
    expectContained("('%-8p'):format({})", "`%p`");
    expectContained("setmetatable({}, { __gc = print })", "`__gc`");
    expectContained("setmetatable({}, { __mode = 'v' })", "`__mode`");
    EXPECT_THAT(printedBy("\x1BLua"), ElementsAre(HasSubstr("attempt to load a binary chunk")));
    EXPECT_THAT(printedBy("local t = {} for name in pairs(_G) do t[#t + 1] = name end print(table.concat(t, ' '))"),
                ElementsAre("_G _VERSION assert error geometry getmetatable ipairs match math next pairs pcall print "
                            "rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring "
                            "type utf8 xpcall"));
}

TEST(Sandbox, WhatWasReplacedStillWorks) {
    EXPECT_THAT(printedBy(R"lua(
        local t, order = { 20, b = 2, a = 1, [true] = 0, [-1.5] = 0, c = 3 }, {}
        for key in pairs(t) do t.b = nil order[#order + 1] = tostring(key) end
        print(table.concat(order, " "), next(t, "a"), next({}), next(t, "c"))
        local list = { "pear", "fig", "plum", "kiwi", "yam" }
        table.sort(list, function(a, b) return #a < #b end) print(table.unpack(list))
        table.sort(list) table.insert(list, 1, table.remove(list)) print(table.unpack(list))
        table.sort(list, function() return true end)
        print(pcall(math.max, 1, 2)) print(xpcall(error, string.upper, "no", 0)) print(xpcall(math.min, error, 3, 4))
        local words = {} for word in ("a few words"):gmatch("%a+") do words[#words + 1] = word end
        print(#words, ("lives=3"):match("(%w+)=(%d+)")) print(("%5.1f%% %s"):format(2, true), (("a b"):gsub(" ", "-"))))lua"),
                ElementsAre("true -1.5 1 a c c nil nil", "fig yam pear plum kiwi", "yam fig kiwi pear plum", "true 2",
                            "false NO", "true 3", "3 lives 3", "  2.0% true a-b"));
}

TEST(Sandbox, AScriptThatDoesNotLoadIsNamedAndItsCreaturesStand) {
    const std::pair<const char*, const char*> scripts[] = {
        {"\n\nreturn { think = = 1 }", "moth.lua:3: unexpected symbol"},
        {"\nwhile true do end", "moth.lua:2: ran for over"},
        {"\nreturn { thinks = print }", "moth.lua:2: the kind moth needs this script to return"},
        {"\nrequire 'moth'", "moth.lua:2: scripts/moth.lua requires itself"},
    };
    for (const auto& [text, complaint] : scripts) {
        ScriptedScene scene(ScriptTexts{{"moth", text}});
        const UnitHandle unit = scene.add("moth", middle);
        scene.run(0.1F);
        EXPECT_THAT(scene.notes(), ElementsAre(HasSubstr(complaint)));
        EXPECT_EQ(scene.traced(unit).stateName, "stopped");
    }
}

TEST(Sandbox, CreaturesThatTogetherTakeTooLongThinkByTurns) {
    ScriptedScene scene({{"moth", thinking("for _ = 1, 90000 do end self:become('done')")}},
                        {.spawns = {{"moth", 60}}});
    const auto done = [&] { return std::ranges::count(scene.match.trace(), "done", &TracedUnit::stateName); };
    scene.step();
    EXPECT_EQ(done(), 23);
    scene.run(2 * tickSeconds);
    EXPECT_EQ(done(), 60);
    EXPECT_THAT(scene.notes(), ElementsAre(HasSubstr("moth.lua:1: the mod's creatures took over")));
}

TEST(Sandbox, PrintingIsLimited) {
    EXPECT_THAT(printedBy("for _ = 1, 100 do print(('x'):rep(1000)) end"), AllOf(SizeIs(20), Each(SizeIs(200))));
}

} // namespace
} // namespace stockade
