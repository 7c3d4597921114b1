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

/// The keys whose text may be a kind's name without referring to that kind.
constexpr std::array<std::string_view, 3> notReferences{"behaviour", "sprite", "names"};

void renameReferences(RuleNode& node, const std::string& from, const std::string& to) {
    if (std::ranges::count(notReferences, node.key) > 0) return;
    if (auto* text = std::get_if<std::string>(&node.value); text != nullptr && *text == from) *text = to;
    for (RuleNode& child : node.children) renameReferences(child, from, to);
}

bool isVersion1(const RuleNode& changes) {
    const RuleNode* version = changes.child("version");
    return version == nullptr || std::get<double>(version->value) == 1;
}

} // namespace

void makeWayForOwnKinds(RuleNode& defaults, const RuleNode& changes) {
    const RuleNode* kinds = changes.child("kinds");
    if (kinds == nullptr || !isVersion1(changes)) return;
    for (const RuleNode& own : kinds->children) {
        RuleNode* namesake = defaults.child("kinds")->child(own.key);
        const bool isNew = own.child("like") != nullptr || own.child("behaviour") != nullptr;
        if (namesake == nullptr || !isNew || std::ranges::count(kindsOfVersion1, own.key) > 0) continue;
        if (namesake->child("title") == nullptr)
            namesake->children.push_back({"title", namesake->place, titleFrom(own.key)});
        namesake->key = "default_" + own.key;
        renameReferences(defaults, own.key, namesake->key);
    }
}

} // namespace stockade
