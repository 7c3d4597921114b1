// The lumberjack claims a tree, chops a load, and delivers it to a sawmill or else the town centre. A monster that
// comes close makes it panic and run, and for a while afterwards it keeps clear of that place.
#include "server/ai/behaviours/lumberjack.hpp"

#include "server/ai/skills/path_following.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

// It picks a refuge by trying random points, and grows less fussy as tries fail.
constexpr int refugeTriesPerThought = 4;
constexpr int straightRefuges = 8;    ///< The first so many tries must have a straight run to them.
constexpr int strictRefugeTries = 24; ///< After this many tries, a refuge may be nearer and more to the side.
constexpr float wideningPerTry = 2;   ///< Degrees.

constexpr float axeReach = 16; ///< The gap up to which it goes on chopping when it is jostled.
constexpr int ticksBetweenTreeSearches = 120;

void noteScare(Lumberjack& lumberjack, const LumberjackRules& rules, const Senses& senses, Vec2 where) {
    if (!within(lumberjack.scares.front().position, where, rules.wariness / 2)) {
        std::shift_right(lumberjack.scares.begin(), lumberjack.scares.end(), 1);
    }
    lumberjack.scares.front() = {where, senses.now() + ticksIn(rules.memorySeconds)};
}

void seekRefuge(Lumberjack& lumberjack, const LumberjackRules& rules, const Senses& senses, Intent& intent) {
    const Vec2 from = senses.self.position;
    const float away = angleOf(from - lumberjack.scares.front().position);
    for (int tries = 0; tries < refugeTriesPerThought && !lumberjack.refuge; ++tries) {
        const bool proper = ++lumberjack.refugesTried <= strictRefugeTries;
        // In a corner the only way out may be past the monster.
        const float laxity = static_cast<float>(std::max(lumberjack.refugesTried - strictRefugeTries, 0));
        const float spread = std::min(rules.panicSpread + wideningPerTry * laxity, 180.0F);
        const float reach = rules.panicDistance * (proper ? 1 : intent.mind.random.between(0.2F, 1));
        const Vec2 point = from + directionOf(away + intent.mind.random.between(-spread, spread)) * reach;
        const bool picky = lumberjack.refugesTried <= straightRefuges;
        if (senses.canStandAt(point) && (!picky || senses.canWalkStraightTo(point))) lumberjack.refuge = point;
    }
}

void panic(Lumberjack& lumberjack, const LumberjackRules& rules, const Senses& senses, Intent& intent,
           const Unit* monster) {
    const bool anew = intent.state() != State::Panic || senses.now() >= lumberjack.calmAt;
    intent.become(State::Panic, "a monster came too close");
    if (anew) lumberjack.calmAt = senses.now() + ticksIn(rules.panicSeconds);
    const bool arrived = lumberjack.refuge && within(*lumberjack.refuge, senses.self.position, tileSize / 4);
    if (anew || (arrived && monster != nullptr)) {
        lumberjack.refuge.reset();
        lumberjack.refugesTried = 0;
        intent.mind.path.drop();
    }
    intent.mind.claimedTree = {};
    seekRefuge(lumberjack, rules, senses, intent);
    intent.stand();
    if (lumberjack.refuge && moveTo(senses, intent, *lumberjack.refuge, {rules.panicSpeed}) == MoveStatus::Blocked)
        lumberjack.refuge.reset();
}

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

void chop(const LumberjackRules& rules, const Senses& senses, Intent& intent, Vec2 trunk) {
    const Tick nextSwing = senses.now() + ticksIn(rules.chopSeconds);
    if (intent.state() != State::Chop) intent.mind.readyAt = nextSwing;
    intent.become(State::Chop, "reached its tree");
    intent.stand();
    intent.face(angleOf(trunk - senses.self.position));
    if (!intent.isReady()) return;
    intent.mind.readyAt = nextSwing;
    intent.act(Chop{intent.mind.claimedTree});
}

void gatherWood(const LumberjackRules& rules, const Senses& senses, Intent& intent, const Locomotion& locomotion) {
    StructureHandle& tree = intent.mind.claimedTree;
    const auto bearing = senses.bearingOf(tree);
    if (!bearing) {
        lookForTree(senses, intent, locomotion.avoid);
    } else if (senses.touches(*bearing) || (intent.state() == State::Chop && bearing->gap < axeReach)) {
        chop(rules, senses, intent, bearing->point);
    } else {
        intent.become(State::ToTree, "claimed a tree");
        if (closeIn(senses, intent, tree, locomotion) == MoveStatus::Blocked) tree = {};
    }
}

} // namespace

void Lumberjack::think(const LumberjackRules& rules, const Senses& senses, Intent& intent) {
    const Unit* monster = senses.nearestMonster(rules.panicGap);
    if (monster != nullptr) noteScare(*this, rules, senses, monster->position);
    if (monster != nullptr || (intent.state() == State::Panic && senses.now() < calmAt)) {
        panic(*this, rules, senses, intent, monster);
        return;
    }
    const bool chopping = intent.state() == State::Chop && senses.find(intent.mind.claimedTree) != nullptr;
    const bool laden = senses.woodCarried() >= (chopping ? rules.load : 1);
    if (laden && intent.state() != State::Deliver && intent.state() != State::Idle) checkAt = senses.now();
    checkStore(*this, rules, senses);

    std::array<Circle, std::tuple_size_v<decltype(scares)>> dangers;
    std::size_t known = 0;
    for (const Scare& scare : scares) {
        if (scare.until > senses.now()) dangers[known++] = {scare.position, rules.wariness};
    }
    const Locomotion locomotion{.speed = senses.kind().speed, .avoid = std::span(dangers).first(known)};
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
    draw.range(draw.self.radius + rules.panicGap, DebugDraw::Orange);
    draw.target(draw.mind.claimedTree, DebugDraw::Green, "has claimed");
    if (store && draw.self.state == State::Deliver) draw.spot(store->footprint.centre(), DebugDraw::Aqua);
    if (refuge && draw.self.state == State::Panic) draw.spot(*refuge, DebugDraw::Blue);
    for (const Scare& scare : scares) {
        if (scare.until > draw.senses.now()) draw.circle(scare.position, rules.wariness, DebugDraw::Red);
    }
    draw.note("wood", static_cast<float>(draw.senses.woodCarried()));
    draw.countdown("calm in", calmAt);
}

} // namespace stockade
