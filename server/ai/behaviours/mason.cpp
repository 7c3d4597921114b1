// The mason repairs whatever is nearest and worst damaged, with the village's wood. It mends a wall from the inside
// while monsters beat on the other, but keeps from places where one has scared it.

#include "server/ai/behaviours/mason.hpp"

namespace stockade {
namespace {

constexpr float trowelReach = 20;
constexpr float urgency = 12 * tileSize; ///< The extra walk that a ruin is worth, over a scratch.

bool needsRepair(const Structure* structure) {
    return structure != nullptr && structure->health < structure->maxHealth;
}

StructureHandle findJob(const Senses& senses, std::span<const Circle> dangers) {
    StructureHandle best;
    float bestCost = anyDistance;
    for (const StructureHandle handle : senses.damagedStructures()) {
        const Structure* structure = senses.find(handle);
        if (!needsRepair(structure)) continue;
        const float cost =
            structure->distanceTo(senses.self.position) + urgency * structure->health / structure->maxHealth;
        const auto threatens = [&](Circle danger) { return danger.contains(structure->footprint.centre()); };
        if (cost >= bestCost || std::ranges::any_of(dangers, threatens) || !senses.hasPathTo(structure->footprint))
            continue;
        best = handle;
        bestCost = cost;
    }
    return best;
}

} // namespace

void Mason::think(const MasonRules& rules, const Senses& senses, Intent& intent) {
    if (fear.takesOver(rules.panic, senses, intent)) {
        job = {};
        return;
    }
    Fear::Dangers dangers;
    const Locomotion locomotion = fear.warily(rules.panic, senses, dangers);

    const bool finished = job != StructureHandle{} && !needsRepair(senses.find(job));
    if (finished || (intent.state() != State::Repair && senses.every(1))) job = findJob(senses, locomotion.avoid);
    const auto bearing = senses.bearingOf(job);
    if (!bearing || senses.standing().wood <= 0) {
        loiter(senses, intent, locomotion, bearing ? "there is no wood to repair with" : "nothing needs repair");
    } else if (bearing->gap < trowelReach) {
        if (labour(senses, intent, State::Repair, bearing->point, rules.strokeSeconds, "reached the damage"))
            intent.act(Mend{job});
    } else {
        intent.become(State::ToWork, "something needs repair");
        if (closeIn(senses, intent, job, locomotion) == MoveStatus::Blocked) job = {};
    }
}

void Mason::explain(const MasonRules& rules, DebugDraw& draw) const {
    fear.explain(rules.panic, draw);
    draw.target(job, DebugDraw::Green, "repairs");
}

} // namespace stockade
