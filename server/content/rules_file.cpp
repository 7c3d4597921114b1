#include "server/content/rules_file.hpp"

#include "server/content/mods/mod_rules.hpp"
#include "server/content/rules/factors.hpp"
#include "server/content/rules/inheritance.hpp"
#include "server/content/rules/read_bosses.hpp"
#include "server/content/rules/read_cards.hpp"
#include "server/content/rules/read_horde.hpp"
#include "server/content/rules/read_survival.hpp"
#include "server/content/rules/read_tuning.hpp"
#include "server/content/rules/version_1.hpp"
#include "server/content/spelling.hpp"
#include "server/sim/rules/limits.hpp"
#include "server/sim/state/projectile.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <algorithm>
#include <tuple>

namespace stockade {
namespace {

constexpr int rulesVersion = 2;

Look readLook(RuleTable& table) {
    return {canonicalName(table.text("sprite", table.name())), table.colour("tint"), table.number("scale", 0.1F, 8, 1)};
}

Kind readKind(RuleTable& table, const ModList& mods) {
    if (table.name() == "lair" || table.name() == "player_spawn") {
        table.refuse("behaviour", "this name marks a place on maps, and cannot be a kind's");
    }
    Kind kind{.name = table.name(),
              .title = table.text("title", titleFrom(table.name())),
              .about = table.text("about", ""),
              .role = isScripted(table, mods) ? Role::Monster : readRole(table),
              .look = readLook(table)};
    if (kind.role != Role::Projectile) kind.health = table.number("health", 0.01F, 1e6F);
    if (kind.role == Role::Building || kind.role == Role::Tree) {
        kind.side = table.whole("side", 1, 8, 1);
        kind.radius = static_cast<float>(kind.side) * tileSize / 2;
        kind.obstacle = Obstacle::Tree;
    } else {
        const float widest = kind.role == Role::Projectile ? 512 : 112;
        const bool person = kind.role != Role::Monster && kind.role != Role::Projectile;
        kind.radius = table.number("radius", 2, person ? 16 : widest, 12);
        kind.speed = kind.role == Role::Dummy ? 0 : table.speed("speed");
    }
    if (kind.role == Role::Building) {
        constexpr std::array obstacles{Obstacle::Building, Obstacle::Wall, Obstacle::Gate, Obstacle::Fixture};
        kind.obstacle = obstacles[table.choice("stands_as", {"building", "wall", "gate", "fixture"})];
        kind.cost = table.whole("cost", 0, 100'000, 0);
        kind.stone = table.whole("stone", 0, 100'000, 0);
        kind.remoteness = table.distance("remoteness", 0);
        kind.light = table.number("light", 0, maxLight, 0);
    }
    if (kind.role == Role::Monster) kind.flies = table.flag("flies");
    return kind;
}

/// An improvement takes the very place of what it improves.
void readImprovement(RuleTable& table, Kind& kind, const Rules& rules) {
    if (kind.role != Role::Building || table.text("improves", "").empty()) return;
    kind.improves = readKindName(table, "improves", rules, Role::Building);
    if (rules[*kind.improves].side != kind.side) table.refuse("improves", "must name a building with the same side");
}

/// Clients are sent no tunings, but they draw ranges and cones.
void showRanges(Rulebook& book) {
    for (std::size_t row = 0; row < book.tunings.size(); ++row) {
        Kind& kind = book.rules.kinds[row];
        if (const TowerRules* tower = book.seemingTower(static_cast<KindId>(row))) {
            kind.range = tower->range;
            kind.minRange = tower->minRange;
        } else if (const auto* stalker = std::get_if<StalkerRules>(&book.tunings[row])) {
            kind.range = stalker->sight;
            kind.cone = stalker->cone;
        } else if (const auto* script = std::get_if<ScriptRules>(&book.tunings[row])) {
            kind.range = script->cone > 0 ? script->sight : 0;
            kind.cone = script->cone;
        }
    }
}

Weapon readWeapon(RuleTable& table, const Rules& rules) {
    const Harm harm = readHarm(table);
    Weapon weapon{.name = table.name(),
                  .title = table.text("title", titleFrom(table.name())),
                  .about = table.text("about", ""),
                  .look = readLook(table),
                  .hand = static_cast<Hand>(table.choice("hand", {"strike", "shoot"})),
                  .cooldown = table.seconds("cooldown"),
                  .damage = harm.damage,
                  .reach = table.distance("reach"),
                  .targets = table.whole("targets", 1, Projectile::maxTargets, 1),
                  .knockBack = harm.knockBack,
                  .splash = harm.splash,
                  .slow = harm.slow,
                  .slowSeconds = harm.slowSeconds,
                  .burn = harm.burn,
                  .burnSeconds = harm.burnSeconds};
    if (weapon.hand == Hand::Strike) {
        weapon.arc = table.number("arc", 0, 360, 360);
    } else {
        weapon.projectile = readKindName(table, "projectile", rules, Role::Projectile);
        weapon.shots = table.whole("shots", 1, 16, 1);
        weapon.spread = table.number("spread", 0, 360, 0);
    }
    table.finish();
    return weapon;
}

PlayerRules readPlayer(RuleTable table, const Rules& rules) {
    const PlayerRules player{.kind = readKindName(table, "kind", rules, Role::Player),
                             .strike = readWeaponName(table, "strike", rules, Hand::Strike),
                             .shoot = readWeaponName(table, "shoot", rules, Hand::Shoot),
                             .turnRate = table.number("turn_rate", 1, 10'000),
                             .dashSpeed = table.speed("dash_speed"),
                             .dashSeconds = table.number("dash_seconds", 0, 2),
                             .dashCooldown = table.seconds("dash_cooldown"),
                             .useReach = table.distance("use_reach"),
                             .buildReach = table.distance("build_reach")};
    table.finish();
    return player;
}

std::vector<KindId> readTrades(RuleTable& table, const Rules& rules) {
    std::vector<KindId> trades;
    if (!table.has("trades")) return trades;
    for (const std::string& name : table.texts("trades")) {
        const auto kind = rules.kindNamed(canonicalName(name));
        if (!kind || rules[*kind].role != Role::Villager || std::ranges::count(trades, *kind) > 0) {
            table.refuse("trades", "must name kinds of villager, each once, but has " + excerpt(name));
        }
        trades.push_back(*kind);
    }
    return trades;
}

void readVillage(RuleTable table, Rulebook& book) {
    Rules& rules = book.rules;
    const auto building = [&](std::string_view key) {
        return table.has(key) ? std::optional(readKindName(table, key, rules, Role::Building)) : std::nullopt;
    };
    book.village = {.townCentre = readKindName(table, "town_centre", rules, Role::Building),
                    .sawmill = readKindName(table, "sawmill", rules, Role::Building),
                    .quarry = building("quarry"),
                    .guardPost = building("guard_post"),
                    .trades = readTrades(table, rules),
                    .regrowSeconds = table.number("regrow_seconds", 1, 1e6F),
                    .names = table.texts("names")};
    rules.townCentre = book.village.townCentre;
    rules.darkSight = table.number("dark_sight", 0, 1, 1);
    table.finish();
}

void readMarch(RuleTable table, Rulebook& book) {
    book.march = {table.seconds("shot_seconds"), table.distance("notice_gap"),
                  table.number("shot_wall_damage", 0, 1000, 1)};
    book.rules.breachCost = table.number("breach_cost", 0, 100);
    table.finish();
}

HuntRules readHunt(RuleTable table) {
    const HuntRules hunt{table.seconds("monster_return_seconds"), table.distance("monster_return_distance"),
                         table.seconds("player_return_seconds")};
    table.finish();
    return hunt;
}

WorkRules readWork(RuleTable table) {
    const WorkRules work{.chopSeconds = table.number("chop_seconds", 0.05F, 1000),
                         .repairSeconds = table.number("repair_seconds", 0.05F, 1000),
                         .repairHealth = table.number("repair_health", 1, 10'000),
                         .reviveSeconds = table.number("revive_seconds", 0.05F, 1000),
                         .reviveHealth = table.number("revive_health", 0.01F, 1),
                         .hewSeconds = table.number("hew_seconds", 0.05F, 1000, 1),
                         .struggleSeconds = table.number("struggle_seconds", 0.05F, 60, 1),
                         .refund = table.number("refund", 0, 1)};
    table.finish();
    return work;
}

VersusRules readVersus(RuleTable table) {
    const VersusRules versus{table.whole("score_limit", 1, 10'000), table.number("time_limit", 1, 86'400),
                             table.whole("picks_when_downed", 0, 10)};
    table.finish();
    return versus;
}

std::shared_ptr<const Rulebook> readRulebook(RuleNode tree, const ModList& mods = {}) {
    inheritFromModels(tree);
    RuleTable root(tree, "");
    root.whole("version", 1, rulesVersion);

    auto book = std::make_shared<Rulebook>();
    book->mods = mods;
    readModKeys(tree, *book);
    Rules& rules = book->rules;
    std::vector<RuleTable> kinds = root.tables("kinds");
    for (RuleTable& kind : kinds) rules.kinds.push_back(readKind(kind, mods));
    for (RuleTable& weapon : root.tables("weapons")) rules.weapons.push_back(readWeapon(weapon, rules));
    for (std::size_t row = 0; row < kinds.size(); ++row) {
        readImprovement(kinds[row], rules.kinds[row], rules);
        book->tunings.push_back(isScripted(kinds[row], mods)
                                    ? readScriptRules(kinds[row], tree.child("kinds")->children[row], rules)
                                    : readTuning(kinds[row], rules));
        kinds[row].finish();
    }
    showRanges(*book);
    rules.player = readPlayer(root.table("player"), rules);
    readVillage(root.table("village"), *book);
    readMarch(root.table("march"), *book);
    book->hunt = readHunt(root.table("hunt"));
    book->work = readWork(root.table("work"));
    book->versus = readVersus(root.table("versus"));
    book->summarySeconds = root.seconds("summary_seconds");
    readSurvival(root, *book);
    readCards(root, *book);
    settleModIcons(tree, *book);
    readHorde(root, *book);
    applyFactors(root, *book);
    root.finish();
    book->text = textOf(tree);
    return book;
}

RuleNode treeOfKnownVersion(std::string_view text, const std::string& source) {
    RuleNode tree = parseRuleTree(text, source);
    if (RuleTable root(tree, ""); root.whole("version", 1, 1'000'000, 1) > rulesVersion) {
        root.refuse("version", "these rules are for a later release of Stockade");
    }
    return tree;
}

/// Where a file changed the kind or weapon that a default names, or else the file alone.
std::string placeOfChange(const RuleNode& changes, std::string_view name, const std::string& source) {
    for (const auto& [section, key] : {std::pair{"kinds", "behaviour"}, std::pair{"weapons", "hand"}}) {
        const RuleNode* rows = changes.child(section);
        if (const RuleNode* row = rows != nullptr ? rows->child(name) : nullptr) {
            return (row->child(key) != nullptr ? row->child(key) : row)->place;
        }
    }
    return source;
}

/// Reads rules whose latest layer is `changes`, and blames that for any fault.
std::shared_ptr<const Rulebook> readLayered(RuleNode tree, const RuleNode& changes, const std::string& source,
                                            const ModList& mods) {
    try {
        return readRulebook(std::move(tree), mods);
    } catch (const BadRule& refusal) {
        if (std::string_view(refusal.what()).starts_with(source + ':')) throw;
        throw BadInput(placeOfChange(changes, refusal.named, source) + ": does not fit with the default at " +
                       refusal.what());
    }
}

RuleNode defaultTree() {
    const std::filesystem::path file = assetFolder() / "rules" / "default.toml";
    RuleNode tree = parseRuleTree(readTextFile(file, maxRulesBytes), pathText(file));
    nameOwnSprites(tree);
    return tree;
}

} // namespace

std::shared_ptr<const Rulebook> loadRules(const std::optional<std::filesystem::path>& file) {
    return file ? loadRules(std::span(&*file, 1)) : readRulebook(defaultTree());
}

std::shared_ptr<const Rulebook> loadRules(std::span<const std::filesystem::path> files) {
    std::vector<RulesText> layers;
    for (const std::filesystem::path& file : files)
        layers.push_back({readTextFile(file, maxRulesBytes), pathText(file)});
    return parseRules(layers);
}

std::shared_ptr<const Rulebook> parseRules(std::string_view text, const std::string& source) {
    return parseRules(std::array{RulesText{std::string(text), source}});
}

std::shared_ptr<const Rulebook> parseRules(std::span<const RulesText> layers) {
    static const RuleNode defaults = defaultTree();
    std::vector<RuleNode> changes;
    for (const RulesText& layer : layers) changes.push_back(treeOfKnownVersion(layer.text, layer.source));
    RuleNode tree = defaults;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        if (layers[layer].mod == nullptr) makeWayForOwnRows(tree, changes[layer]); // No mod is as old as version 1.
    }
    ModList mods;
    // A key of the defaults that has lost its use is no mistake, but a layer's own key is, whatever is laid over it.
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        if (layers[layer].mod != nullptr) mods.push_back(layers[layer].mod);
        adaptToMods(changes[layer], tree, mods);
        compoundFactors(changes[layer], tree);
        layOver(tree, changes[layer]);
        tree.child("version")->value = double{rulesVersion};
        keepListedNights(tree, changes[layer]);
        keepOwnBosses(tree, changes[layer]);
        keepStartingWeapons(tree, changes[layer]);
        checkSprites(RuleNode(tree), RuleNode(defaults));
        if (layer + 1 < layers.size()) std::ignore = readLayered(tree, changes[layer], layers[layer].source, mods);
    }
    return layers.empty() ? readRulebook(std::move(tree))
                          : readLayered(std::move(tree), changes.back(), layers.back().source, mods);
}

std::shared_ptr<const Rulebook> changedRules(const Rulebook& book, std::string_view text, const std::string& source) {
    RuleNode tree = parseRuleTree(book.text, "the rules");
    const RuleNode changes = treeOfKnownVersion(text, source);
    layOver(tree, changes);
    keepListedNights(tree, changes);
    keepOwnBosses(tree, changes);
    return readRulebook(std::move(tree), book.mods);
}

std::shared_ptr<const Rulebook> parseSavedRules(std::string_view text, const ModList& mods) {
    return readRulebook(treeOfKnownVersion(text, "the saved match's rules"), mods);
}

} // namespace stockade
