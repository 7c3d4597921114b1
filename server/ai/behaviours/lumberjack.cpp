// The lumberjack claims a tree, chops a load, and delivers it to a sawmill or else the town centre.
#include "server/ai/behaviours/lumberjack.hpp"

#include "server/ai/skills/path_following.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float axeReach = 16; ///< The gap up to which it goes on chopping when it is jostled.
constexpr int ticksBetweenTreeSearches = 120;

/// The nearest sawmill that it can reach, or else the town centre.
const Structure* findStore(const Senses& senses) {
    for (const KindId kind : {senses.villageRules().sawmill, senses.villageRules().townCentre}) {
        const Structure* store = senses.nearestBuilding(anyDistance, [&](const Structure& building) {
            return building.kind == kind && senses.hasPathTo(building.footprint);
        });
        if (store != nullptr) return store;
    }
    return nullptr;
}

/// Now and then it chooses where to take its wood, though it does not turn from a sawmill that it is delivering to.
void checkStore(Lumberjack& lumberjack, const LumberjackRules& rules, const Senses& senses) {
    if (senses.now() < lumberjack.checkAt) return;
    lumberjack.checkAt = senses.now() + ticksIn(rules.checkSeconds);
    const Structure* known = lumberjack.store ? senses.find(lumberjack.store->handle) : nullptr;
    if (senses.self.state == State::Deliver && known != nullptr && known->kind == senses.villageRules().sawmill) return;
    const Structure* store = findStore(senses);
    lumberjack.store =
        store != nullptr ? std::optional<Lumberjack::Store>({store->handle, store->footprint}) : std::nullopt;
}

void idle(Intent& intent, const char* reason) {
    intent.become(State::Idle, reason);
    intent.stand();
}

void deliver(Lumberjack& lumberjack, const Senses& senses, Intent& intent, const Locomotion& locomotion) {
    intent.become(State::Deliver, "has wood to bring in");
    intent.mind.claimedTree = {};
    // It does not know that its sawmill has fallen until it next checks, or gets there.
    const bool stands = senses.find(lumberjack.store->handle) != nullptr;
    const MoveStatus status = stands ? closeIn(senses, intent, lumberjack.store->handle, locomotion)
                                     : moveTo(senses, intent, lumberjack.store->footprint, locomotion);
    if (status == MoveStatus::Moving) return;
    lumberjack.store.reset();
    lumberjack.checkAt = senses.now();
    if (status == MoveStatus::Blocked || !stands) return;
    intent.act(Unload{});
    if (senses.nearestBuildingOfKind(senses.villageRules().sawmill) == nullptr) intent.act(GoIndoors{});
}

void lookForTree(const Senses& senses, Intent& intent, std::span<const Circle> dangers) {
    Mind& mind = intent.mind;
    const bool justFailed = mind.treeSearchEndedAt && mind.claimedTree == StructureHandle{} &&
                            intent.state() != State::Deliver && intent.state() != State::Panic &&
                            intent.state() != State::Shelter &&
                            senses.now() - *mind.treeSearchEndedAt < ticksBetweenTreeSearches;
    if (justFailed) {
        idle(intent, "there is no free tree that it can reach");
        return;
    }
    if (intent.state() != State::Idle) intent.become(State::ToTree, "needs a tree");
    mind.claimedTree = {};
    mind.treeSearchEndedAt.reset();
    intent.stand();
    intent.requestTree(dangers);
}

void gatherWood(const LumberjackRules& rules, const Senses& senses, Intent& intent, const Locomotion& locomotion) {
    StructureHandle& tree = intent.mind.claimedTree;
    const auto bearing = senses.bearingOf(tree);
    if (!bearing) {
        lookForTree(senses, intent, locomotion.avoid);
    } else if (senses.touches(*bearing) || (intent.state() == State::Chop && bearing->gap < axeReach)) {
        if (labour(senses, intent, State::Chop, bearing->point, rules.chopSeconds, "reached its tree"))
            intent.act(Chop{tree});
    } else {
        intent.become(State::ToTree, "claimed a tree");
        if (closeIn(senses, intent, tree, locomotion) == MoveStatus::Blocked) tree = {};
    }
}

} // namespace

void Lumberjack::think(const LumberjackRules& rules, const Senses& senses, Intent& intent) {
    if (fear.takesOver(rules.panic, senses, intent)) return;

    const bool chopping = intent.state() == State::Chop && senses.find(intent.mind.claimedTree) != nullptr;
    const bool laden = senses.load() >= (chopping ? rules.load : 1);
    if (laden && intent.state() != State::Deliver && intent.state() != State::Idle) checkAt = senses.now();
    checkStore(*this, rules, senses);

    Fear::Dangers dangers;
    const Locomotion locomotion = fear.warily(rules.panic, senses, dangers);
    if (!store) {
        intent.mind.claimedTree = {};
        idle(intent, "there is nowhere to take wood");
    } else if (laden) {
        deliver(*this, senses, intent, locomotion);
    } else {
        gatherWood(rules, senses, intent, locomotion);
    }
}

void Lumberjack::explain(const LumberjackRules& rules, DebugDraw& draw) const {
    fear.explain(rules.panic, draw);
    draw.target(draw.mind.claimedTree, DebugDraw::Green, "has claimed");
    if (store && draw.self.state == State::Deliver) draw.spot(store->footprint.centre(), DebugDraw::Aqua);
    draw.note("wood", static_cast<float>(draw.senses.load()));
}

} // namespace stockade
