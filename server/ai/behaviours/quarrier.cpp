// The quarry worker hews a load at the nearest quarry that it can reach, and carries it to the town centre.

#include "server/ai/behaviours/quarrier.hpp"

namespace stockade {
namespace {

constexpr float pickReach = 16; ///< The gap up to which it goes on hewing when it is jostled.

StructureHandle findQuarry(const Senses& senses) {
    const Structure* quarry = senses.nearestBuilding(anyDistance, [&](const Structure& building) {
        return building.kind == senses.villageRules().quarry && senses.hasPathTo(building.footprint);
    });
    return quarry != nullptr ? quarry->handle : StructureHandle{};
}

void deliver(const Senses& senses, Intent& intent, const Locomotion& locomotion) {
    intent.become(State::Deliver, "has stone to bring in");
    intent.stand();
    const Structure* centre = senses.townCentre();
    if (centre != nullptr && closeIn(senses, intent, centre->handle, locomotion) == MoveStatus::Arrived)
        intent.act(Unload{});
}

} // namespace

void Quarrier::think(const QuarrierRules& rules, const Senses& senses, Intent& intent) {
    if (fear.takesOver(rules.panic, senses, intent)) return;
    Fear::Dangers dangers;
    const Locomotion locomotion = fear.warily(rules.panic, senses, dangers);

    if (senses.find(quarry) == nullptr && senses.every(1)) quarry = findQuarry(senses);
    const auto bearing = senses.bearingOf(quarry);
    const bool hewing = intent.state() == State::Hew && bearing && bearing->gap < pickReach;
    if (senses.load() >= (hewing ? rules.load : 1)) {
        deliver(senses, intent, locomotion);
    } else if (!bearing) {
        loiter(senses, intent, locomotion, "there is no quarry that it can reach");
    } else if (hewing || senses.touches(*bearing)) {
        if (labour(senses, intent, State::Hew, bearing->point, rules.hewSeconds, "reached the quarry"))
            intent.act(Hew{});
    } else {
        intent.become(State::ToWork, "needs stone");
        if (closeIn(senses, intent, quarry, locomotion) == MoveStatus::Blocked) quarry = {};
    }
}

void Quarrier::explain(const QuarrierRules& rules, DebugDraw& draw) const {
    fear.explain(rules.panic, draw);
    draw.target(quarry, DebugDraw::Green, "works at");
    draw.note("stone", static_cast<float>(draw.senses.load()));
}

} // namespace stockade
