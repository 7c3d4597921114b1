#include "server/match/commands/upgrades.hpp"

#include "server/sim/state/views.hpp"
#include "shared/pilot/upgrade_choice.hpp"

namespace stockade {
namespace {

std::uint16_t waitOf(float seconds) { return static_cast<std::uint16_t>(std::clamp(ticksIn(seconds), 1, 0xFFFF)); }

constexpr float minHealthShare = 0.2F; ///< Where cards that cost health stop.
constexpr float weaponChance = 0.35F;  ///< That a player with both hands armed is offered yet another.
constexpr float partnerChance = 0.4F;  ///< That a perk is drawn from those that combine with the player's cards.

/// The kit comes first, so that a weapon that was picked replaces the kit's. It takes no card past its limit.
std::vector<UpgradeId> cardsOf(const Rules& rules, const Player& player) {
    std::vector<UpgradeId> cards = player.abilities.role ? rules[*player.abilities.role].kit : std::vector<UpgradeId>();
    std::erase_if(cards, [&](UpgradeId card) { return std::ranges::count(player.upgrades, card) >= rules[card].most; });
    cards.insert(cards.end(), player.upgrades.begin(), player.upgrades.end());
    return cards;
}

/// The cards that a player could be offered.
struct Piles {
    std::vector<UpgradeId> weapons;
    std::vector<UpgradeId> gains;
    std::vector<UpgradeId> perks;
    std::vector<UpgradeId> partners; ///< Perks that combine with a card that the player holds.
};

Piles pilesFor(const World& world, const Player& player) {
    const Abilities& abilities = player.abilities;
    const auto inHand = [&](const Upgrade& card) {
        return card.weapon == abilities.strike || card.weapon == abilities.shoot;
    };
    std::vector<UpgradeId> held = cardsOf(world.rules, player);
    std::erase_if(held, [&](UpgradeId id) { return world.rules[id].weapon && !inHand(world.rules[id]); });
    Piles piles;
    for (std::size_t row = 0; row < world.rules.upgrades.size(); ++row) {
        const auto id = static_cast<UpgradeId>(row);
        const Upgrade& upgrade = world.rules[id];
        const CardRules& card = world.book.cards[row];
        const bool combines = std::ranges::find_first_of(held, upgrade.partners) != held.end();
        const auto taken = std::ranges::count(upgrade.weapon ? player.upgrades : held, id);
        if (inHand(upgrade) || upgrade.fromNight > std::ssize(player.upgrades) + 1 || taken >= upgrade.most) continue;
        if ((card.needsPartner && !combines) || (card.needsVillage && !world.standing.features.building)) continue;
        std::vector<UpgradeId>& withPerks = combines ? piles.partners : piles.perks;
        std::vector<UpgradeId>& unarmed = card.perks.any() ? withPerks : piles.gains;
        (upgrade.weapon ? piles.weapons : unarmed).push_back(id);
    }
    return piles;
}

/// From the first of the piles that has a card.
void draw(Player& player, Random& random, std::initializer_list<std::vector<UpgradeId>*> piles) {
    for (std::vector<UpgradeId>* pile : piles) {
        if (pile->empty()) continue;
        const auto drawn = pile->begin() + random.below(static_cast<int>(pile->size()));
        player.offers.push_back(*drawn);
        pile->erase(drawn);
        return;
    }
}

} // namespace

void equip(World& world, Player& player) {
    const Rules& rules = world.rules;
    Abilities abilities = startingAbilities(rules);
    Upgrade sum;
    player.perks = {};
    for (const UpgradeId id : cardsOf(rules, player)) {
        const Upgrade& upgrade = rules[id];
        player.perks.add(world.book.cards[rowOf(id)].perks);
        if (const auto weapon = upgrade.weapon) {
            (rules[*weapon].hand == Hand::Strike ? abilities.strike : abilities.shoot) = *weapon;
        }
        for (const auto gain : {&Upgrade::health, &Upgrade::speed, &Upgrade::damage, &Upgrade::haste, &Upgrade::dash,
                                &Upgrade::work, &Upgrade::regeneration}) {
            sum.*gain += upgrade.*gain;
        }
    }
    abilities.maxHealth = std::min(abilities.maxHealth * std::max(1 + sum.health, minHealthShare), healthLimit);
    abilities.speed = std::min(abilities.speed * (1 + sum.speed), fastestUnit);
    world.allowForSpeed(abilities.speed);
    abilities.strikeTicks = waitOf(rules[abilities.strike].cooldown / (1 + sum.haste));
    abilities.shootTicks = waitOf(rules[abilities.shoot].cooldown / (1 + sum.haste));
    abilities.dashTicks = waitOf(rules.player.dashCooldown / (1 + sum.dash));

    Unit& unit = *world.units.find(player.unit);
    if (!player.downUntil)
        unit.health = std::min(unit.health + std::max(abilities.maxHealth - player.abilities.maxHealth, 0.0F),
                               abilities.maxHealth);
    world.setMaxHealth(unit, abilities.maxHealth);
    world.detailsOf(unit).strength = 1 + sum.damage;
    abilities.extraTargets =
        static_cast<std::uint8_t>(std::min(player.perks[Perk::Pierce], float{Projectile::maxTargets}));
    abilities.pinned = player.abilities.pinned;
    abilities.role = player.abilities.role;
    abilities.abilityReadyAt = player.abilities.abilityReadyAt;
    player.abilities = abilities;
    player.workRate = 1 + sum.work;
    player.regeneration = sum.regeneration;
}

void dealOffers(const World& world, Player& player) {
    player.offers.clear();
    if (player.picksDue <= 0) return;
    auto [weapons, gains, perks, partners] = pilesFor(world, player);
    Random random(scramble(scramble(world.seed) + rowOf(player.id)) + player.upgrades.size());
    const bool armed =
        player.abilities.strike != world.rules.player.strike && player.abilities.shoot != world.rules.player.shoot;
    // A weapon, a gain and a perk, so that there is always a real choice. Those who are well armed see more perks.
    for (int offer = 0; offer < world.book.survival.offers; ++offer) {
        if (offer == 0 && (!armed || random.chance(weaponChance))) {
            draw(player, random, {&weapons, &perks, &partners, &gains});
        } else if (offer == 1) {
            draw(player, random, {&gains, &perks, &partners, &weapons});
        } else if (random.chance(partnerChance)) {
            draw(player, random, {&partners, &perks, &gains, &weapons});
        } else {
            draw(player, random, {&perks, &partners, &gains, &weapons});
        }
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
