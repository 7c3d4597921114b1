// The wisp flies over everything, straight at the nearest player, and hurts on contact. In a wave it would rather
// put out a torch, or else carry a villager off toward its lair.
#include "server/ai/behaviours/wisp.hpp"

#include "server/ai/skills/march.hpp"
#include "server/ai/skills/targeting.hpp"
#include "shared/world/fort.hpp"

namespace stockade {
namespace {

void abduct(Wisp& wisp, const WispRules& rules, const Senses& senses, Intent& intent) {
    const Vec2 here = senses.self.position;
    if (intent.state() != State::Abduct) wisp.seizedAt = here;
    intent.become(State::Abduct, "has hold of a villager");
    intent.walkTo(senses.home(), rules.carrySpeed);
    if (!within(here, wisp.seizedAt, rules.carryDistance) || within(here, senses.home(), tileSize))
        intent.act(CarryOff{});
}

bool isLit(const Senses& senses, const Structure& torch) {
    return shines(senses.kindOf(torch.kind), torch.health / torch.maxHealth);
}

Target findMischief(const WispRules& rules, const Senses& senses) {
    if (const Structure* torch =
            senses.nearestFixture(rules.sight, [&](const Structure& fixture) { return isLit(senses, fixture); }))
        return torch->handle;
    const Unit* villager = senses.nearestVillager(rules.sight, acceptAny);
    return villager != nullptr ? Target(villager->handle) : Target();
}

/// Returns whether it has a torch or a villager to go for.
bool makeMischief(Wisp& wisp, const WispRules& rules, const Senses& senses, Intent& intent) {
    if (senses.every(0.25F)) wisp.mischief = findMischief(rules, senses);
    const auto bearing = senses.bearingOf(wisp.mischief);
    if (!bearing) return false;
    const auto* torch = std::get_if<StructureHandle>(&wisp.mischief);
    const bool touching = bearing->gap <= 0;
    intent.walkTo(bearing->point, touching ? 0 : senses.kind().speed);
    if (torch == nullptr) {
        intent.become(State::Stalk, "has seen a villager");
        if (touching) intent.act(Seize{std::get<UnitHandle>(wisp.mischief)});
        return true;
    }
    intent.become(State::Douse, "has seen a torch");
    if (!touching) wisp.dousedAt = senses.now() + ticksIn(rules.douseSeconds);
    if (touching && senses.now() >= wisp.dousedAt) {
        intent.act(Douse{*torch});
        wisp.mischief = {};
    }
    return true;
}

} // namespace

void Wisp::think(const WispRules& rules, const Senses& senses, Intent& intent) {
    prey = {};
    if (senses.isCarrying()) return abduct(*this, rules, senses, intent);
    if (senses.self.inWave && rules.sight > 0 && makeMischief(*this, rules, senses, intent)) return;

    // In a wave, a player beyond its view is nothing to react to.
    const Unit* player = senses.nearestPlayer(senses.self.inWave ? viewSize.y / 2 : anyDistance);
    prey = handleOf(player);
    if (player == nullptr && senses.self.inWave) {
        raid(senses, intent, rules.blow);
    } else if (player == nullptr) {
        intent.become(State::Idle, "there is no player");
        intent.stand();
    } else {
        const float gap = gapBetween(senses.self, *player);
        intent.become(State::Chase, "there is a player");
        intent.walkTo(player->position, gap > 0 ? senses.kind().speed : 0);
        if (gap <= 0) intent.strike(prey, rules.blow);
    }
}

void Wisp::explain(const WispRules& rules, DebugDraw& draw) const {
    draw.target(prey, DebugDraw::Red);
    if (draw.self.state == State::Abduct) {
        draw.circle(seizedAt, rules.carryDistance, DebugDraw::Red);
    } else if (draw.self.inWave) {
        draw.range(rules.sight, DebugDraw::Yellow);
        draw.target(mischief, DebugDraw::Orange);
    }
}

} // namespace stockade
