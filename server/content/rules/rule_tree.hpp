#pragma once

#include <string>
#include <variant>
#include <vector>

namespace stockade {

inline constexpr std::size_t maxRulesBytes = std::size_t{256} * 1024;

/// A value of a rules file with the place where it was written, free of the TOML library.
struct RuleNode {
    struct Table {};
    struct List {};
    struct Date {};

    std::string key;   ///< Canonical. Empty in a list.
    std::string place; ///< "file:line".
    std::variant<Table, List, bool, double, std::string, Date> value;
    std::vector<RuleNode> children; ///< In the order written.
    /// From the defaults or a model. It is no mistake if it has no use here, as after a change of behaviour.
    bool inherited = false;
    mutable bool used = false;

    [[nodiscard]] bool isTable() const { return std::holds_alternative<Table>(value); }
    [[nodiscard]] bool isList() const { return std::holds_alternative<List>(value); }
    [[nodiscard]] const RuleNode* child(std::string_view name) const;
    [[nodiscard]] RuleNode* child(std::string_view name);
};

/// Throws BadInput, naming the source and the line.
[[nodiscard]] RuleNode parseRuleTree(std::string_view text, const std::string& source);

/// Tables are merged key by key, and any other value is replaced whole.
void layOver(RuleNode& base, const RuleNode& over);

/// The keys that were used, as TOML that parseRuleTree takes. Throws BadInput if that would be past its limits.
[[nodiscard]] std::string textOf(const RuleNode& root);

} // namespace stockade
