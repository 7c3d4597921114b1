#include "server/content/rules/read_bosses.hpp"

#include "server/content/rules/read_tuning.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>

namespace stockade {
namespace {

/// Bosses look at every tile within these ranges.
constexpr float maxScanRange = 1000;
constexpr float maxSwimRange = 2000;

BossRules readBoss(RuleTable& kind, const Rules& rules) {
    return {.slam = readSmash(kind, rules, "slam"),
            .slamGap = kind.distance("slam_gap"),
            .slamCooldown = kind.seconds("slam_cooldown"),
            .wrecking = kind.number("wrecking", 0, 1000),
            .featCooldown = kind.seconds("feat_cooldown"),
            .fury = kind.number("fury", 1, 4),
            .minion = readKindName(kind, "minion", rules, Role::Monster),
            .minions = kind.whole("minions", 0, 1000),
            .summonSeconds = kind.seconds("summon_seconds"),
            .secondComing = kind.whole("second_coming", 0, 1000),
            .dazeSeconds = kind.seconds("daze_seconds", 0),
            .dazeDamage = kind.number("daze_damage", 1, 100, 1),
            .warySeconds = kind.seconds("wary_seconds", 0)};
}

Volley readVolley(RuleTable& kind, const Rules& rules, const std::string& name, std::string_view throws) {
    return {readSmash(kind, rules, name), kind.whole(throws, 1, 64), kind.distance(name + "_range")};
}

LandRules::Night readLandNight(RuleTable& land, RuleTable& table) {
    LandRules::Night night{.title = table.text("title", ""), .story = table.text("story", "")};
    const std::string& name = table.name();
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), night.number);
    if (end != name.data() + name.size() || night.number < 1)
        land.refuse("nights", "must be numbered from 1, but one is \"" + name + '"');
    table.finish();
    return night;
}

/// Null if any of the keys is missing.
template <class Node>
Node* nodeAt(Node& root, std::initializer_list<std::string_view> keys) {
    Node* node = &root;
    for (const std::string_view key : keys) node = node != nullptr ? node->child(key) : nullptr;
    return node;
}

/// Takes one text of a night from each land, unless the changes give it to that land.
void dropLandsText(RuleNode& lands, const RuleNode& changes, std::string_view night, std::string_view key) {
    for (RuleNode& land : lands.children) {
        RuleNode* texts = nodeAt(land, {"nights", night});
        if (texts == nullptr || nodeAt(changes, {"lands", land.key, "nights", night, key}) != nullptr) continue;
        std::erase_if(texts->children, [&](const RuleNode& text) { return text.key == key; });
    }
}

} // namespace

Smash readSmash(RuleTable& kind, const Rules& rules, const std::string& name) {
    return {readKindName(kind, name + "_mark", rules, Role::Projectile), kind.amount(name + "_damage"),
            kind.number(name + "_warning", 0.1F, 10)};
}

Tuning readWarlord(RuleTable& kind, const Rules& rules) {
    return WarlordRules{.boss = readBoss(kind, rules),
                        .trample = readSmash(kind, rules, "charge"),
                        .chargeSpeed = kind.speed("charge_speed"),
                        .chargeDistance = kind.distance("charge_distance"),
                        .stunSeconds = kind.seconds("stun_seconds"),
                        .boulders = readVolley(kind, rules, "boulder", "boulders"),
                        .quake = readSmash(kind, rules, "quake"),
                        .quakeRings = kind.whole("quake_rings", 1, 5)};
}

Tuning readElder(RuleTable& kind, const Rules& rules) {
    return ElderRules{.boss = readBoss(kind, rules),
                      .roots = readSmash(kind, rules, "roots"),
                      .rootsRange = kind.distance("roots_range"),
                      .deadfall = readVolley(kind, rules, "deadfall", "deadfall_throws"),
                      .groveRange = kind.number("grove_range", 0, maxScanRange),
                      .trees = kind.whole("trees", 1, 100),
                      .treeHealing = kind.number("tree_healing", 0, 1)};
}

Tuning readSerpent(RuleTable& kind, const Rules& rules) {
    return SerpentRules{.boss = readBoss(kind, rules),
                        .spout = readSmash(kind, rules, "spout"),
                        .spoutRange = kind.distance("spout_range"),
                        .rain = readVolley(kind, rules, "rain", "rain_throws"),
                        .waterRange = kind.number("water_range", 0, maxScanRange),
                        .swimRange = kind.number("swim_range", 0, maxSwimRange),
                        .swimSpeed = kind.speed("swim_speed"),
                        .diveCooldown = kind.seconds("dive_cooldown"),
                        .chaseRange = kind.distance("chase_range"),
                        .chaseSpeed = kind.speed("chase_speed"),
                        .chaseSeconds = kind.seconds("chase_seconds")};
}

Tuning readHag(RuleTable& kind, const Rules& rules) {
    return HagRules{.boss = readBoss(kind, rules),
                    .bogfire = readVolley(kind, rules, "bogfire", "bogfire_throws"),
                    .sight = kind.number("sight", 0, maxScanRange),
                    .lureSpeed = kind.speed("lure_speed"),
                    .feedSeconds = kind.seconds("feed_seconds"),
                    .torchHealing = kind.number("torch_healing", 0, 1),
                    .appetite = kind.whole("appetite", 0, 1000),
                    .blaze = kind.whole("blaze", 1, 9)};
}

void readLands(RuleTable& root, Rulebook& book) {
    if (!root.has("lands")) return;
    for (RuleTable& table : root.tables("lands")) {
        LandRules land{.name = table.name(), .boss = readKindName(table, "boss", book.rules, Role::Monster)};
        if (table.has("nights")) {
            for (RuleTable& night : table.tables("nights")) land.nights.push_back(readLandNight(table, night));
        }
        table.finish();
        book.survival.lands.push_back(std::move(land));
    }
}

void keepOwnBosses(RuleNode& rules, const RuleNode& changes) {
    const RuleNode* nights = changes.child("nights");
    RuleNode* lands = rules.child("lands");
    if (nights == nullptr || lands == nullptr) return;
    for (const RuleNode& night : nights->children) {
        RuleNode* byLand = nodeAt(rules, {"nights", night.key, "by_land"});
        if (byLand != nullptr && night.child("boss") != nullptr && night.child("by_land") == nullptr)
            byLand->value = false;
        for (const std::string_view key : {"title", "story"}) {
            if (night.child(key) != nullptr) dropLandsText(*lands, changes, night.key, key);
        }
    }
}

} // namespace stockade
