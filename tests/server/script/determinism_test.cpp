#include "tests/server/script/scripted_scene.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace testing;

/// Steers by all that differs from one run of plain Lua to the next, and by what other creatures have left behind.
constexpr const char* unruly = R"(
local turns, flock, forgetful = 0, {}, {}
local kept = setmetatable({}, forgetful)
forgetful.__mode = "v"
local function digest(text) return text:byte(-1) * 7 + #text end
return { think = function(self)
  turns = turns + 1
  sum = (sum or 0) % 1000 + self.x // 1
  if #kept < 50 then kept[#kept + 1] = {} end
  flock[self.id % 5] = self
  local angle = turns + sum + #kept + 360 * math.random() + digest(tostring({})) + digest(("%s"):format(digest))
  if self.id % 16 == 0 then
    local rank, ties = 0, {}
    for _, value in pairs({ north = 1, south = 2, east = 3, [{}] = 4, [{}] = 5, [self] = 6, [digest] = 7 }) do
      rank = rank * 3 + value
    end
    for _, other in pairs(flock) do ties[#ties + 1] = other end
    table.sort(ties, function(a, b) return a.id % 2 < b.id % 2 end)
    angle = angle + rank + ties[1].facing + digest(next({ a = 1, b = 2, c = 3 }))
  end
  self:move(angle)
  self:face(angle)
  local near = self:nearest_monster(30)
  if near and self:strike(near, 0.5) then self:become("bite" .. turns % 3) end
end })";

std::uint64_t hashOf(int threads, bool watched, std::uint64_t seed = 1) {
    ScriptedScene scene(
        openGround(100, 100), {{"moth", unruly}},
        {.seed = seed, .spawns = {{"moth", 2000}, {"stalker", 1000}}, .computerPlayers = 2, .threads = threads});
    for (int tick = 0; tick < 60; ++tick) {
        scene.step();
        if (!watched || tick % 10 != 0) continue;
        std::ignore = scene.study(scene.the("moth").handle);
        std::ignore = scene.match.save();
    }
    EXPECT_THAT(scene.notes(), IsEmpty());
    return scene.match.hash();
}

TEST(ScriptDeterminism, TwoThousandUnrulyCreaturesGiveOneHashOnAnyNumberOfThreadsWatchedOrNot) {
    const std::uint64_t hash = hashOf(1, false);
    EXPECT_EQ(hashOf(2, true), hash);
    EXPECT_EQ(hashOf(7, false), hash);
    EXPECT_NE(hashOf(1, false, 2), hash);
}

TEST(ScriptDeterminism, TheLengthOfAListWithHolesIsTheSameInEveryState) {
    // It shows when the table last grew, which follows from where its strings have hashed to.
    const ScriptTexts scripts{{"main", R"(
        local digest = 0
        for round = 1, 200 do
          local t = { 1, 2, 3, 4, 5, 6, 7, 8, a = 1, b = 2, c = 3 }
          for i = 2, 7 do t[i] = nil end
          for i = 1, 2 do t["key" .. round * 9 + i] = 1 t["key" .. round * 9 + i] = nil end
          digest = digest * 3 + #t
        end
        print(digest))"}};
    std::vector<std::unique_ptr<ScriptedScene>> scenes(4); // All at once, so that each is at another address.
    for (auto& scene : scenes) scene = std::make_unique<ScriptedScene>(scripts);
    for (auto& scene : scenes) EXPECT_THAT(scene->notes(), AllOf(SizeIs(1), Eq(scenes[0]->notes())));
}

} // namespace
} // namespace stockade
