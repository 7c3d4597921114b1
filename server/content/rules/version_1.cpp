#include "server/content/rules/version_1.hpp"

#include "server/content/rules/read_tuning.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

constexpr std::array<std::string_view, 28> kindsOfVersion1{
    "player",    "stalker", "spitter",     "wisp",        "scout", "ranger", "brute",
    "swarmling", "warlord", "lumberjack",  "dummy",       "tree",  "wall",   "gate",
    "tower",     "house",   "sawmill",     "town_centre", "arrow", "spit",   "bolt",
    "quarrel",   "knife",   "frost_shard", "fire_pot",    "slam",  "tremor", "boulder"};

constexpr std::array<std::string_view, 18> upgradesOfVersion1{
    "spear",      "axe",       "daggers", "hammer", "firebrand", "flail", "longbow", "knives", "crossbow",
    "frost_wand", "fire_pots", "heart",   "might",  "haste",     "boots", "dash",    "tools",  "regeneration"};

constexpr std::array<std::string_view, 13> upgradeKeysOfVersion1{
    "weapon", "title",  "about", "icon", "from_night", "most",        "health",
    "speed",  "damage", "haste", "dash", "work",       "regeneration"};

/// The keys whose text may be a row's name without referring to that row.
constexpr std::array<std::string_view, 4> notReferences{"behaviour", "sprite", "icon", "names"};

void renameReferences(RuleNode& node, const std::string& from, const std::string& to) {
    if (std::ranges::count(notReferences, node.key) > 0) return;
    if (auto* text = std::get_if<std::string>(&node.value); text != nullptr && *text == from) *text = to;
    for (RuleNode& child : node.children) renameReferences(child, from, to);
}

bool isVersion1(const RuleNode& changes) {
    const RuleNode* version = changes.child("version");
    return version == nullptr || std::get<double>(version->value) == 1;
}

void makeWay(RuleNode& defaults, std::string_view section, const std::string& name) {
    RuleNode* namesake = defaults.child(section)->child(name);
    if (namesake == nullptr) return;
    if (namesake->child("title") == nullptr) namesake->children.push_back({"title", namesake->place, titleFrom(name)});
    if (section == "upgrades" && namesake->child("icon") == nullptr)
        namesake->children.push_back({"icon", namesake->place, name});
    namesake->key = "default_" + name;
    renameReferences(defaults, name, namesake->key);
}

} // namespace

void makeWayForOwnRows(RuleNode& defaults, const RuleNode& changes) {
    if (!isVersion1(changes)) return;
    if (const RuleNode* kinds = changes.child("kinds")) {
        for (const RuleNode& own : kinds->children) {
            const bool isNew = own.child("like") != nullptr || own.child("behaviour") != nullptr;
            if (isNew && std::ranges::count(kindsOfVersion1, own.key) == 0) makeWay(defaults, "kinds", own.key);
        }
    }
    if (const RuleNode* upgrades = changes.child("upgrades")) {
        for (const RuleNode& own : upgrades->children) {
            const bool isOld = std::ranges::all_of(own.children, [](const RuleNode& key) {
                return std::ranges::count(upgradeKeysOfVersion1, key.key) > 0;
            });
            if (isOld && std::ranges::count(upgradesOfVersion1, own.key) == 0) makeWay(defaults, "upgrades", own.key);
        }
    }
}

} // namespace stockade
