#include "server/content/layered_rules.hpp"
#include "server/match/pilots.hpp"
#include "server/sim/state/world.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/horde_scenes.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace stockade {
namespace {

constexpr int creatures = 2000;
constexpr int warmUpTicks = 120;
constexpr int timedTicks = 400;
constexpr double maxTickMicroseconds = 4000;

constexpr const char* moth = R"(return { think = function(self)
  local player = self:nearest_player(200)
  if not player then return self:become("rest", "nobody is near") end
  self:become("follow", "a player came close")
  self:go_to(player.x, player.y)
end })";

std::shared_ptr<const Rulebook> rulesWithScripts() {
    std::vector<RulesText> layers = readLayers(
        std::vector<RuleLayer>{{RuleLayer::Type::Mod, "lantern_moth"}, {RuleLayer::Type::Mod, "lua_stalker"}});
    layers.push_back({"kinds.moth.behaviour = 'moth'\nhunt.monster_return_seconds = 0", "the benchmark",
                      std::make_shared<Mod>(Mod{.name = "moth", .files = {{"scripts/moth.lua", moth}}})});
    return parseRules(layers);
}

/// The whole of a tick, in the scene of the mixed horde with only this kind in it.
void benchKind(Report& report, const std::shared_ptr<const Rulebook>& book, const std::string& kind) {
    MatchSetup setup = mixedHorde(creatures);
    setup.rulebook = book;
    setup.spawns = {{kind, creatures}};
    Match match(setup);
    Pilots pilots(match);
    std::vector<double> ticks;
    double thoughts = 0;
    for (int tick = 0; tick < warmUpTicks + timedTicks; ++tick) {
        const TickInput input = pilots.play(match);
        const double seconds = threadSecondsOf([&] { match.step(input); });
        if (tick < warmUpTicks) continue;
        ticks.push_back(seconds * 1e6);
        thoughts += static_cast<double>(std::ranges::count(match.world().units, match.now(), &Unit::lastThought));
    }
    for (const ScriptNote& note : match.takeScriptNotes()) throw std::runtime_error(note.line());

    const double mean = std::accumulate(ticks.begin(), ticks.end(), 0.0) / timedTicks;
    std::ranges::sort(ticks);
    report.addJudged("scripts." + kind + ".tick_us", mean, mean <= maxTickMicroseconds);
    report.add("scripts." + kind + ".p99_tick_us", ticks[timedTicks * 99 / 100]);
    report.add("scripts." + kind + ".thoughts_per_tick", thoughts / timedTicks);
}

} // namespace

void benchScripts(Report& report) {
    const auto book = rulesWithScripts();
    for (const char* kind : {"moth", "lantern_moth", "lua_stalker", "stalker"}) benchKind(report, book, kind);
}

} // namespace stockade
