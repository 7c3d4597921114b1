#include "server/match/commands/upgrades.hpp"

#include "server/sim/state/views.hpp"
#include "shared/pilot/upgrade_choice.hpp"

namespace stockade {
namespace {

std::uint16_t waitOf(float seconds) { return static_cast<std::uint16_t>(std::clamp(ticksIn(seconds), 1, 0xFFFF)); }

bool isOpenTo(const Player& player, UpgradeId id, const Upgrade& upgrade) {
    const bool inHand = upgrade.weapon == player.abilities.strike || upgrade.weapon == player.abilities.shoot;
    return !inHand && upgrade.fromNight <= std::ssize(player.upgrades) + 1 &&
           std::ranges::count(player.upgrades, id) < upgrade.most;
}

} // namespace

void equip(World& world, Player& player) {
    const Rules& rules = world.rules;
    Abilities abilities = startingAbilities(rules);
    Upgrade sum;
    for (const UpgradeId id : player.upgrades) {
        const Upgrade& upgrade = rules[id];
        if (const auto weapon = upgrade.weapon) {
            (rules[*weapon].hand == Hand::Strike ? abilities.strike : abilities.shoot) = *weapon;
        }
        for (const auto gain : {&Upgrade::health, &Upgrade::speed, &Upgrade::damage, &Upgrade::haste, &Upgrade::dash,
                                &Upgrade::work, &Upgrade::regeneration}) {
            sum.*gain += upgrade.*gain;
        }
    }
    abilities.maxHealth = std::min(abilities.maxHealth * (1 + sum.health), healthLimit);
    abilities.speed = std::min(abilities.speed * (1 + sum.speed), fastestUnit);
    world.allowForSpeed(abilities.speed);
    abilities.strikeTicks = waitOf(rules[abilities.strike].cooldown / (1 + sum.haste));
    abilities.shootTicks = waitOf(rules[abilities.shoot].cooldown / (1 + sum.haste));
    abilities.dashTicks = waitOf(rules.player.dashCooldown / (1 + sum.dash));

    Unit& unit = *world.units.find(player.unit);
    if (!player.downUntil)
        unit.health = std::min(unit.health + (abilities.maxHealth - player.abilities.maxHealth), abilities.maxHealth);
    world.detailsOf(unit).maxHealth = abilities.maxHealth;
    world.detailsOf(unit).strength = 1 + sum.damage;
    abilities.pinned = player.abilities.pinned;
    player.abilities = abilities;
    player.workRate = 1 + sum.work;
    player.regeneration = sum.regeneration;
}

void dealOffers(const World& world, Player& player) {
    player.offers.clear();
    if (player.picksDue <= 0) return;
    std::vector<UpgradeId> weapons;
    std::vector<UpgradeId> gains;
    for (std::size_t row = 0; row < world.rules.upgrades.size(); ++row) {
        const auto id = static_cast<UpgradeId>(row);
        if (isOpenTo(player, id, world.rules[id])) (world.rules[id].weapon ? weapons : gains).push_back(id);
    }
    Random random(scramble(scramble(world.seed) + rowOf(player.id)) + player.upgrades.size());
    // A weapon and a stat upgrade come first, so that there is always a real choice. Later picks lean toward stats.
    const bool armed =
        player.abilities.strike != world.rules.player.strike && player.abilities.shoot != world.rules.player.shoot;
    while (std::ssize(player.offers) < world.book.survival.offers && !(weapons.empty() && gains.empty())) {
        const bool weapon = player.offers.empty() || (player.offers.size() > 1 && !armed);
        std::vector<UpgradeId>& pile = gains.empty() || (weapon && !weapons.empty()) ? weapons : gains;
        const auto drawn = pile.begin() + random.below(static_cast<int>(pile.size()));
        player.offers.push_back(*drawn);
        pile.erase(drawn);
    }
}

bool pickUpgrade(World& world, Player& player, UpgradeId upgrade) {
    if (std::ranges::find(player.offers, upgrade) == player.offers.end()) return false;
    player.upgrades.push_back(upgrade);
    --player.picksDue;
    equip(world, player);
    dealOffers(world, player);
    return true;
}

void autoPickUpgrades(World& world, Player& player) {
    Random taste(world.seed + rowOf(player.id));
    while (!player.offers.empty())
        pickUpgrade(world, player, chooseUpgrade(world.rules, characterOf(world, player), taste));
}

} // namespace stockade
