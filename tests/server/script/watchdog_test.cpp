#include "server/script/watchdog.hpp"
#include "tests/server/script/scripted_scene.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace testing;

/// A clock that goes on by so many microseconds each time that it is read.
template <std::int64_t step>
std::int64_t steppingClock() {
    static std::int64_t now = 0;
    return now += step;
}

class Watchdog : public Test {
protected:
    Watchdog() { ScriptWatchdog::useClock(steppingClock<10'000>); }
    void TearDown() override { ScriptWatchdog::useClock(nullptr); }
};

TEST_F(Watchdog, NamesASlowHookOnceAndTheOthersGoOn) {
    for (const std::string code : {
             "local a = ('a'):rep(16000) local b = a .. 'x' for _ = 1, 20000 do local _ = a < b end",
             "for _ = 1, 200 do next({}) end",
             "local function f(...) for _ = 1, 20000 do type(...) end end f(1, 2, 3)",
             "local t = {} for i = 1, 100 do t[i] = 'a' end table.sort(t)",
             "while true do pcall(function() while true do end end) end",
         }) {
        ScriptedScene scene(
            ScriptTexts{{"a", "return { on_tick = function()\n" + code + " end }"},
                        {"b", "return { on_tick = function() if match:every(1) then print('b') end end }"}});
        scene.run(1);
        EXPECT_THAT(scene.notes(), ElementsAre(StartsWith("test/scripts/a.lua:2: ran for over 250 ms"), "b")) << code;
    }
}

TEST_F(Watchdog, StopsASlowCreature) {
    ScriptedScene scene({{"moth", thinking("for _ = 1, 50000 do end")}});
    const UnitHandle moth = scene.add("moth", ScriptedScene::middle);
    scene.run(0.1F);
    EXPECT_THAT(scene.notes(), ElementsAre(HasSubstr("moth.lua:2: ran for over 250 ms")));
    EXPECT_EQ(scene.traced(moth).stateName, "stopped");
}

TEST_F(Watchdog, HasCreaturesThatAreSlowTogetherThinkByTurns) {
    ScriptedScene scene({{"moth", thinking("for _ = 1, 4000 do end self:become('done')")}}, {.spawns = {{"moth", 30}}});
    const auto done = [&] { return std::ranges::count(scene.match.trace(), "done", &TracedUnit::stateName); };
    scene.step();
    EXPECT_LE(done(), 10);
    scene.run(0.1F);
    EXPECT_EQ(done(), 30);
    EXPECT_THAT(scene.notes(), ElementsAre(HasSubstr("creatures took over 1000 ms")));
}

TEST_F(Watchdog, BlamesNoScriptForAPause) {
    ScriptWatchdog::useClock(steppingClock<60'000'000>);
    ScriptedScene scene(ScriptTexts{{"a", "for _ = 1, 800 do end print('done')"}});
    EXPECT_THAT(scene.notes(), ElementsAre("done"));
}

} // namespace
} // namespace stockade
