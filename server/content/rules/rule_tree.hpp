#pragma once

#include <string>
#include <variant>
#include <vector>

namespace stockade {

/// A value of a rules file with the place where it was written, free of the TOML library.
struct RuleNode {
    struct Table {};
    struct List {};
    struct Other {};

    std::string key;   ///< Canonical. Empty in a list.
    std::string place; ///< "file:line".
    std::variant<Table, List, bool, double, std::string, Other> value;
    std::vector<RuleNode> children; ///< In the order written.

    [[nodiscard]] const RuleNode* child(std::string_view name) const;
};

/// Throws BadInput, naming the source and the line.
[[nodiscard]] RuleNode parseRuleTree(std::string_view text, const std::string& source);

/// Tables are merged key by key, and any other value is replaced whole.
void layOver(RuleNode& base, const RuleNode& over);

/// TOML that parses to the same tree.
[[nodiscard]] std::string textOf(const RuleNode& root);

} // namespace stockade
