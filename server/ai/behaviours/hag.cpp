// The hag floats over walls and water, and cannot pass a light. She makes for the brightest torch in sight and sucks
// it out, which heals her. A few sate her until she is next badly hurt. But she can never resist a blaze of torches
// side by side, and it is more than she can swallow.
#include "server/ai/behaviours/hag.hpp"

#include "server/ai/skills/feats.hpp"
#include "shared/world/fort.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr int covenRings = 2;

bool isLitTorch(const Senses& senses, const Structure* thing) {
    return thing != nullptr && thing->obstacle == Obstacle::Fixture &&
           shines(senses.kindOf(thing->kind), thing->health / thing->maxHealth);
}

/// Visits a lit torch, and those on the eight tiles round it.
template <class Visit>
void forEachTorchAt(const Senses& senses, const Structure& torch, Visit visit) {
    squareRound(torch.footprint.corner, 1).forEachTile([&](Tile tile) {
        if (const Structure* thing = senses.structureAt(tile); isLitTorch(senses, thing)) visit(*thing);
    });
}

int brightnessOf(const Senses& senses, const Structure& torch) {
    int torches = 0;
    forEachTorchAt(senses, torch, [&](const Structure& /*lit*/) { ++torches; });
    return torches;
}

/// Of those that tempt her, the brightest, and of those the nearest.
StructureHandle findTorch(const Hag& hag, const HagRules& rules, const Boss& boss) {
    const Senses& senses = boss.senses;
    StructureHandle best;
    std::pair<int, float> bestRank;
    senses.forEachStructureWithin(rules.sight, [&](const Structure& thing) {
        if (!isLitTorch(senses, &thing)) return;
        const std::pair rank(brightnessOf(senses, thing), -thing.distanceTo(senses.self.position));
        const bool tempts = rank.first >= rules.blaze ? !boss.isWary() : hag.meals < rules.appetite;
        if (!tempts || rank <= bestRank || !senses.hasClearRunTo(*senses.bearingOf(thing.handle))) return;
        best = thing.handle;
        bestRank = rank;
    });
    return best;
}

/// Returns whether a torch has her attention.
bool followLight(Hag& hag, const HagRules& rules, Boss& boss) {
    const Senses& senses = boss.senses;
    if (senses.every(0.25F)) hag.torch = findTorch(hag, rules, boss);
    if (!isLitTorch(senses, senses.find(hag.torch))) return false;
    const Bearing bearing = *senses.bearingOf(hag.torch);
    if (bearing.gap <= contactGap) {
        boss.hold(State::Feed, rules.feedSeconds, "has reached the light");
    } else {
        boss.intent.become(State::Lured, "has seen a light");
        boss.intent.walkTo(bearing.point, rules.lureSpeed);
    }
    return true;
}

void swallow(Hag& hag, const HagRules& rules, Boss& boss) {
    const Senses& senses = boss.senses;
    const Structure* torch = senses.find(std::exchange(hag.torch, {}));
    if (!isLitTorch(senses, torch)) return boss.intent.become(State::March, "the light has gone out");
    forEachTorchAt(senses, *torch, [&](const Structure& lit) { boss.intent.act(Douse{lit.handle}); });
    if (brightnessOf(senses, *torch) >= rules.blaze && !boss.isWary())
        return boss.beOutwitted("has swallowed more light than she can hold");
    ++hag.meals;
    boss.intent.act(Heal{rules.torchHealing * senses.maxHealth()});
    boss.intent.become(State::March, "has fed");
}

bool tryFeat(const HagRules& rules, Boss& boss) {
    return boss.tryFeat(boss.featsKnown(), [&](int next) {
        const Volley& bogfire = rules.bogfire;
        if (next == 0)
            return hurlVolley(boss, {bogfire.smash, bogfire.throws * (boss.isSecondComing() ? 2 : 1), bogfire.range});
        return next == 1 ? layNoose(boss, bogfire.smash, bogfire.range) : layRings(boss, bogfire.smash, covenRings);
    });
}

} // namespace

void Hag::think(const HagRules& rules, const Senses& senses, Intent& intent) {
    Boss boss(memory, rules.boss, senses, intent);
    if (boss.isBusy()) return;
    if (intent.state() == State::WindUp) {
        boss.followThrough();
    } else if (intent.state() == State::Feed) {
        swallow(*this, rules, boss);
    } else if (boss.entersPhase()) {
        boss.roarForMinions();
        meals = 0;
    } else if (!tryFeat(rules, boss) && !followLight(*this, rules, boss)) {
        boss.advance();
    }
}

void Hag::explain(const HagRules& rules, DebugDraw& draw) const {
    memory.explain(rules.boss, draw);
    draw.range(rules.sight, DebugDraw::Yellow);
    draw.note("hungry for", static_cast<float>(std::max(rules.appetite - meals, 0)));
    const Structure* light = draw.senses.find(torch);
    if (!isLitTorch(draw.senses, light)) return;
    draw.target(torch, DebugDraw::Orange, "wants");
    draw.note("torches there", static_cast<float>(brightnessOf(draw.senses, *light)));
}

} // namespace stockade
