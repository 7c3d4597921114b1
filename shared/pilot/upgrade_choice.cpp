#include "shared/pilot/upgrade_choice.hpp"

#include "shared/pilot/card_play.hpp"

#include <algorithm>
#include <cassert>

namespace stockade {
namespace {

constexpr float perkGain = 0.2F;     ///< Of a card whose effect is not in the numbers that players are sent.
constexpr float partnerGain = 0.08F; ///< For combining with a card that the character holds.

/// Roughly the damage a second that a weapon does to a crowd.
float damageRateOf(const Weapon& weapon) {
    const float lined = weapon.hand == Hand::Strike ? std::min(weapon.arc / 180, 1.0F) : 0.5F;
    const float victims = static_cast<float>(weapon.shots) *
                          (1 + lined * std::sqrt(static_cast<float>(weapon.targets - 1)) + weapon.splash / 24);
    const float hurt = weapon.damage + weapon.burn * std::min(weapon.burnSeconds, 1.0F);
    return victims * hurt / weapon.cooldown * (1 + weapon.slow / 2 + weapon.knockBack / 200);
}

/// The utility of an upgrade, as a share of the character's present strength.
float gainFrom(const Rules& rules, const Abilities& abilities, const Upgrade& upgrade) {
    if (upgrade.weapon) {
        const Weapon& weapon = rules[*upgrade.weapon];
        const float strike = damageRateOf(rules[abilities.strike]);
        const float shoot = damageRateOf(rules[abilities.shoot]);
        return (damageRateOf(weapon) - (weapon.hand == Hand::Strike ? strike : shoot)) / (strike + shoot);
    }
    const float gain = upgrade.damage + upgrade.haste + upgrade.health * 0.6F + upgrade.speed + upgrade.dash * 0.2F +
                       upgrade.work * 0.3F + upgrade.regeneration * 0.1F;
    return gain > 0 ? gain : perkGain;
}

} // namespace

UpgradeId chooseUpgrade(const Rules& rules, const OwnCharacter& own, Random& random) {
    assert(!own.offers.empty());
    UpgradeId best = own.offers.front();
    float bestGain = -1;
    const std::vector<UpgradeId> held = cardsHeld(rules, own);
    for (const UpgradeId offer : own.offers) {
        const bool combines = std::ranges::find_first_of(held, rules[offer].partners) != held.end();
        const float gain =
            (gainFrom(rules, own.abilities, rules[offer]) + (combines ? partnerGain : 0)) * random.between(0.7F, 1.3F);
        if (gain <= bestGain) continue;
        best = offer;
        bestGain = gain;
    }
    return best;
}

} // namespace stockade
