#include "shared/pilot/card_play.hpp"

#include <algorithm>
#include <iterator>

namespace stockade {
namespace {

constexpr int crowd = 6;
constexpr float troubleBelow = 0.45F; ///< A share of full health.

} // namespace

bool wantsAbility(const Scene& scene, const Perception& perception) {
    const OwnCharacter& own = *scene.own;
    if (!own.abilities.role || scene.now < own.abilities.abilityReadyAt || scene.standing.phase == Phase::Over)
        return false;
    const float radius = scene.rules[scene.rules[*own.abilities.role].abilityMark].radius;
    int foes = 0;
    for (const Foe& foe : perception.foes()) foes += foe.distance > radius * 0.75F ? 0 : (foe.boss ? crowd : 1);
    const auto inTrouble = [&](const RosterEntry& entry) {
        return !entry.away && entry.health < troubleBelow && within(entry.position, own.motion.position, radius);
    };
    return foes >= crowd || std::ranges::any_of(scene.roster, inTrouble);
}

std::vector<UpgradeId> cardsHeld(const Rules& rules, const OwnCharacter& own) {
    std::vector<UpgradeId> cards = own.upgrades;
    if (own.abilities.role) std::ranges::copy(rules[*own.abilities.role].kit, std::back_inserter(cards));
    return cards;
}

bool dashesToAttack(const Rules& rules, const OwnCharacter& own) {
    return std::ranges::any_of(cardsHeld(rules, own), [&](UpgradeId card) {
        return std::ranges::any_of(rules[card].partners, [&](UpgradeId partner) { return rules[partner].dash > 0; });
    });
}

} // namespace stockade
