#include "server/content/rules/inheritance.hpp"

#include "server/content/rules/rule_table.hpp"
#include "shared/world/rules.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

constexpr std::array sectionNames{"kinds", "weapons"};
/// Models are copied before their keys are checked, so their size must be bounded first.
constexpr std::size_t maxValuesInARow = 255;

std::size_t valuesIn(const RuleNode& node) {
    std::size_t count = node.children.size();
    for (const RuleNode& child : node.children) count += valuesIn(child);
    return count;
}

const RuleNode* modelOf(RuleTable& row, const RuleNode& section, const std::vector<std::string>& earlier) {
    if (row.has("like")) return &section.children[row.choice("like", earlier)];
    if (section.key != "kinds" || !row.has("behaviour")) return nullptr;
    const auto namesake = std::ranges::find(earlier, canonicalName(row.text("behaviour")));
    return namesake != earlier.end() ? &section.children[namesake - earlier.begin()] : nullptr;
}

void inherit(RuleNode& row, RuleNode model) {
    std::erase_if(model.children, [](const RuleNode& key) { return key.key == "title" || key.key == "like"; });
    layOver(model, row);
    row.children = std::move(model.children);
}

} // namespace

void nameOwnSprites(RuleNode& defaults) {
    for (const char* name : sectionNames) {
        RuleNode* section = defaults.child(name);
        if (section == nullptr) continue;
        for (RuleNode& row : section->children) {
            if (row.child("sprite") == nullptr) row.children.push_back({"sprite", row.place, row.key});
        }
    }
}

void checkSprites(const RuleNode& rules, const RuleNode& defaults) {
    std::vector<std::string> drawn;
    for (const char* name : sectionNames) {
        for (RuleTable& row : RuleTable(defaults, "").tables(name)) drawn.push_back(row.text("sprite"));
    }
    for (const char* name : sectionNames) {
        for (RuleTable& row : RuleTable(rules, "").tables(name)) {
            if (row.has("sprite")) row.choice("sprite", drawn);
        }
    }

    std::vector<std::string> icons;
    for (RuleTable& row : RuleTable(defaults, "").tables("upgrades")) icons.push_back(row.text("icon", row.name()));
    for (RuleTable& row : RuleTable(defaults, "").tables("weapons")) {
        if (std::ranges::count(icons, row.name()) == 0) icons.push_back(row.name());
    }
    for (RuleTable& row : RuleTable(rules, "").tables("upgrades")) {
        if (row.has("icon")) row.choice("icon", icons);
    }
    for (RuleTable& row : RuleTable(defaults, "").tables("roles")) icons.push_back("role_" + row.name());
    for (RuleTable& row : RuleTable(rules, "").tables("roles")) {
        if (row.has("icon")) row.choice("icon", icons);
    }
}

void inheritFromModels(RuleNode& rules) {
    for (const char* name : sectionNames) {
        std::vector<std::string> earlier;
        for (RuleTable& row : RuleTable(rules, "").tables(name)) {
            RuleNode& section = *rules.child(name);
            RuleNode& keys = section.children[earlier.size()];
            if (const RuleNode* model = modelOf(row, section, earlier)) inherit(keys, *model);
            if (valuesIn(keys) > maxValuesInARow)
                row.refuse(keys.children.back().key, "is past the limit of 255 values");
            earlier.push_back(row.name());
        }
    }
}

} // namespace stockade
