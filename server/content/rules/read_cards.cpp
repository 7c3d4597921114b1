#include "server/content/rules/read_cards.hpp"

#include "server/content/rules/read_tuning.hpp"
#include "server/content/spelling.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr std::size_t maxKit = 8;

struct PerkKey {
    Perk perk;
    std::string_view key;
    float most;
    bool needsVillage = false;
};

constexpr std::array<PerkKey, perkCount> perkKeys{{
    {Perk::Ignite, "ignite", 1e6F},
    {Perk::Chill, "chill", 1},
    {Perk::KnockBack, "knock_back", 500},
    {Perk::Pierce, "pierce", 16},
    {Perk::Splash, "splash", 100},
    {Perk::AgainstSlowed, "against_slowed", 10},
    {Perk::AgainstBurning, "against_burning", 10},
    {Perk::AgainstGiants, "against_giants", 10},
    {Perk::FromBehind, "from_behind", 10},
    {Perk::FromAfar, "from_afar", 10},
    {Perk::WhenHurt, "when_hurt", 10},
    {Perk::WhenStill, "when_still", 10},
    {Perk::OnWall, "on_wall", 10, true},
    {Perk::Afield, "afield", 10, true},
    {Perk::AfterDash, "after_dash", 10},
    {Perk::FinishBelow, "finish_below", 1, true},
    {Perk::Leech, "leech", 1},
    {Perk::Thorns, "thorns", 10, true},
    {Perk::Wildfire, "wildfire", 1, true},
    {Perk::Burst, "burst", 10, true},
    {Perk::Bounty, "bounty", 100, true},
    {Perk::DashDamage, "dash_damage", 1e6F},
    {Perk::DashBurn, "dash_burn", 1e6F},
    {Perk::DashWard, "dash_ward", 10},
    {Perk::TowerHaste, "tower_haste", 4, true},
    {Perk::Mending, "mending", 1000, true},
    {Perk::Lantern, "lantern", 512, true},
    {Perk::Banner, "banner", 0.9F, true},
    {Perk::AbilityHaste, "ability_haste", 10, true},
    {Perk::SecondLife, "second_life", 1, true},
}};

Upgrade readUpgrade(RuleTable& table, const Rules& rules) {
    Upgrade upgrade{.name = table.name(), .title = titleFrom(table.name()), .icon = table.name()};
    if (!table.text("weapon", "").empty()) {
        upgrade.weapon = readWeaponName(table, "weapon", rules);
        const Weapon& weapon = rules[*upgrade.weapon];
        upgrade.title = weapon.title;
        upgrade.about = weapon.about;
        upgrade.icon = weapon.look.sprite;
    }
    upgrade.title = table.text("title", upgrade.title);
    upgrade.about = table.text("about", upgrade.about);
    upgrade.icon = canonicalName(table.text("icon", upgrade.icon));
    upgrade.fromNight = table.whole("from_night", 1, 1000, 1);
    upgrade.most = table.whole("most", 1, 20, 1);
    upgrade.health = table.number("health", -0.8F, 10, 0);
    upgrade.speed = table.number("speed", 0, 1, 0);
    upgrade.damage = table.number("damage", 0, 10, 0);
    upgrade.haste = table.number("haste", 0, 10, 0);
    upgrade.dash = table.number("dash", 0, 10, 0);
    upgrade.work = table.number("work", 0, 10, 0);
    upgrade.regeneration = table.number("regeneration", 0, 1000, 0);
    return upgrade;
}

CardRules readPerks(RuleTable& table) {
    CardRules card{.needsPartner = table.flag("needs_partner")};
    for (const PerkKey& perk : perkKeys) {
        const float amount = table.number(perk.key, 0, perk.most, 0);
        card.perks.add(perk.perk, amount);
        card.needsVillage = card.needsVillage || (amount > 0 && perk.needsVillage);
    }
    return card;
}

std::vector<UpgradeId> readUpgradeNames(RuleTable& table, std::string_view key, const Rules& rules) {
    std::vector<UpgradeId> upgrades;
    if (!table.has(key)) return upgrades;
    for (const std::string& name : table.texts(key, true)) {
        const auto upgrade = rules.upgradeNamed(canonicalName(name));
        if (!upgrade) table.refuse(key, "must name upgrades, but has " + excerpt(name));
        upgrades.push_back(*upgrade);
    }
    return upgrades;
}

void pairUp(Rules& rules, UpgradeId one, UpgradeId other) {
    std::vector<UpgradeId>& partners = rules.upgrades[rowOf(one)].partners;
    if (one == other || std::ranges::count(partners, other) > 0) return;
    partners.push_back(other);
    rules.upgrades[rowOf(other)].partners.push_back(one);
}

void readRole(RuleTable& table, Rulebook& book) {
    RuleTable ability = table.table("ability");
    book.rules.roles.push_back({.name = table.name(),
                                .title = table.text("title", titleFrom(table.name())),
                                .about = table.text("about", ""),
                                .icon = canonicalName(table.text("icon", "role_" + table.name())),
                                .kit = readUpgradeNames(table, "kit", book.rules),
                                .abilityTitle = ability.text("title"),
                                .abilityAbout = ability.text("about", ""),
                                .abilityCooldown = ability.number("cooldown", 1, 1000),
                                .abilityMark = readKindName(ability, "area", book.rules, Role::Projectile)});
    if (book.rules.roles.back().kit.size() > maxKit) table.refuse("kit", "is past the limit of 8 upgrades");
    book.abilities.push_back({.seconds = ability.number("seconds", 0, 60, 0),
                              .heal = ability.number("heal", 0, 1, 0),
                              .ward = ability.number("ward", 0, 1, 0),
                              .mark = ability.number("mark", 0, 10, 0),
                              .mend = ability.number("mend", 0, 1e6F, 0),
                              .towerHaste = ability.number("tower_haste", 0, 4, 0),
                              .knockBack = ability.number("knock_back", 0, 500, 0)});
    ability.finish();
    table.finish();
}

/// The hand of the weapon that an upgrade gives, if it gives one that states its hand.
std::string handOf(const RuleNode& rules, const RuleNode& upgradeName) {
    const auto textAt = [&](std::string_view section, const RuleNode& name, std::string_view key) -> const RuleNode* {
        const auto* text = std::get_if<std::string>(&name.value);
        const RuleNode* row = text != nullptr ? rules.child(section)->child(canonicalName(*text)) : nullptr;
        return row != nullptr ? row->child(key) : nullptr;
    };
    const RuleNode* weapon = textAt("upgrades", upgradeName, "weapon");
    const RuleNode* hand = weapon != nullptr ? textAt("weapons", *weapon, "hand") : nullptr;
    const auto* text = hand != nullptr ? std::get_if<std::string>(&hand->value) : nullptr;
    return text != nullptr ? canonicalName(*text) : "";
}

} // namespace

Mutator readMutator(RuleTable& table) {
    Mutator mutator{table.name(), table.text("title", titleFrom(table.name())), table.text("about", ""),
                    table.number("score", 0.1F, 4)};
    table.finish();
    return mutator;
}

void readCards(RuleTable& root, Rulebook& book) {
    Rules& rules = book.rules;
    std::vector<RuleTable> upgrades = root.tables("upgrades");
    for (RuleTable& table : upgrades) {
        rules.upgrades.push_back(readUpgrade(table, rules));
        book.cards.push_back(readPerks(table));
    }
    for (std::size_t row = 0; row < upgrades.size(); ++row) {
        for (const UpgradeId partner : readUpgradeNames(upgrades[row], "with", rules))
            pairUp(rules, static_cast<UpgradeId>(row), partner);
        upgrades[row].finish();
    }
    if (root.has("roles")) {
        for (RuleTable& role : root.tables("roles")) readRole(role, book);
    }
    if (root.has("mutators")) {
        for (RuleTable& mutator : root.tables("mutators")) rules.mutators.push_back(readMutator(mutator));
    }
}

void keepStartingWeapons(RuleNode& rules, const RuleNode& changes) {
    const RuleNode* player = changes.child("player");
    RuleNode* roles = rules.child("roles");
    if (player == nullptr || roles == nullptr) return;
    for (RuleNode& role : roles->children) {
        const RuleNode* own = changes.child("roles") != nullptr ? changes.child("roles")->child(role.key) : nullptr;
        RuleNode* kit = role.child("kit");
        if (kit == nullptr || (own != nullptr && own->child("kit") != nullptr)) continue;
        std::erase_if(kit->children,
                      [&](const RuleNode& card) { return player->child(handOf(rules, card)) != nullptr; });
    }
}

} // namespace stockade
