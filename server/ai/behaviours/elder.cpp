// The elder is a walking tree that strikes with its roots. On losing each third of its health it puts them down, and
// drains the living trees about it one by one: each heals it, and falls, and minions crawl out. If it is burning then,
// or finds no tree at all, it withers for a while instead.
#include "server/ai/behaviours/elder.hpp"

#include "server/ai/navigation/nearest_tile.hpp"
#include "server/ai/skills/feats.hpp"

namespace stockade {
namespace {

void reachForTree(Elder& elder, const ElderRules& rules, const Senses& senses) {
    const auto tile = nearestTile(senses.self.position, rules.groveRange,
                                  [&](Tile near) { return senses.grid().obstacle(near) == Obstacle::Tree; });
    const Structure* tree = tile ? senses.structureAt(*tile) : nullptr;
    elder.tree = tree != nullptr ? tree->handle : StructureHandle();
    elder.drainedAt = senses.now() + ticksIn(rules.boss.summonSeconds);
}

void putDownRoots(Elder& elder, const ElderRules& rules, Boss& boss) {
    boss.hold(State::Root, 0, "has lost a third of its health");
    elder.treesDrained = 0;
    reachForTree(elder, rules, boss.senses);
}

void drawOnGrove(Elder& elder, const ElderRules& rules, Boss& boss) {
    const Senses& senses = boss.senses;
    if (senses.now() < *elder.drainedAt) return;
    elder.drainedAt.reset();
    const bool burning = senses.self.has(UnitFlag::Burning);
    const bool barren = senses.find(elder.tree) == nullptr;
    if (!boss.isWary() && burning) return boss.beOutwitted("has caught fire at the roots");
    if (!boss.isWary() && barren && elder.treesDrained == 0) return boss.beOutwitted("finds no living tree to draw on");
    if (barren) return boss.intent.become(State::March, "there is no tree left to draw on");

    boss.intent.act(Wither{elder.tree});
    boss.intent.act(Heal{rules.treeHealing * senses.maxHealth()});
    boss.intent.act(Summon{rules.boss.minion, rules.boss.minions});
    if (++elder.treesDrained >= rules.trees) boss.intent.become(State::March, "has drunk its fill");
}

bool tryFeat(const ElderRules& rules, Boss& boss) {
    return boss.tryFeat(boss.featsKnown(), [&](int next) {
        if (next == 0) return layRows(boss, rules.roots, rules.rootsRange, boss.isSecondComing() ? 3 : 1);
        return next == 1 ? layNoose(boss, rules.roots, rules.rootsRange) : hurlVolley(boss, rules.deadfall);
    });
}

} // namespace

void Elder::think(const ElderRules& rules, const Senses& senses, Intent& intent) {
    Boss boss(memory, rules.boss, senses, intent);
    if (boss.isBusy()) return;
    if (intent.state() == State::WindUp) {
        boss.followThrough();
    } else if (intent.state() == State::Root && !drainedAt) {
        reachForTree(*this, rules, senses);
    } else if (intent.state() == State::Root) {
        drawOnGrove(*this, rules, boss);
    } else if (boss.entersPhase()) {
        putDownRoots(*this, rules, boss);
    } else if (!tryFeat(rules, boss)) {
        boss.advance();
    }
}

void Elder::explain(const ElderRules& rules, DebugDraw& draw) const {
    memory.explain(rules.boss, draw);
    draw.range(rules.rootsRange, DebugDraw::Orange);
    draw.range(rules.groveRange, DebugDraw::Green);
    if (draw.self.state != State::Root) return;
    draw.target(tree, DebugDraw::Green, "drains");
    draw.note("trees drained", static_cast<float>(treesDrained));
}

} // namespace stockade
