#include "server/content/rules/rule_tree.hpp"

#include "shared/world/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace stockade {
namespace {

constexpr int deepestRule = 8;

RuleNode convert(const toml::node& node, std::string key, const std::string& source, int depth) {
    RuleNode rule{std::move(key), fmt::format("{}:{}", source, node.source().begin.line), RuleNode::Other{}};
    if (depth > deepestRule) throw BadInput(fmt::format("{}: nested more than {} deep", rule.place, deepestRule));
    if (const toml::table* table = node.as_table()) {
        rule.value = RuleNode::Table{};
        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        for (const auto& [name, value] : *table) entries.emplace_back(&name, &value);
        std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
            return a.first->source().begin < b.first->source().begin;
        });
        for (const auto& [name, value] : entries) {
            rule.children.push_back(convert(*value, canonicalName(name->str()), source, depth + 1));
        }
    } else if (const toml::array* list = node.as_array()) {
        rule.value = RuleNode::List{};
        for (const toml::node& item : *list) rule.children.push_back(convert(item, "", source, depth + 1));
    } else if (node.is_boolean()) {
        rule.value = node.value_or(false);
    } else if (node.is_number()) {
        rule.value = node.is_integer() ? static_cast<double>(node.value_or(std::int64_t{0})) : node.value_or(0.0);
    } else if (node.is_string()) {
        rule.value = node.value_or(std::string());
    }
    return rule;
}

void writeValue(std::ostream& out, const RuleNode& node) {
    if (const auto* truth = std::get_if<bool>(&node.value)) out << toml::value(*truth);
    if (const auto* number = std::get_if<double>(&node.value)) out << fmt::format("{}", *number);
    if (const auto* text = std::get_if<std::string>(&node.value))
        out << toml::toml_formatter(toml::value(*text), toml::format_flags::none);
    const bool table = std::holds_alternative<RuleNode::Table>(node.value);
    if (!table && !std::holds_alternative<RuleNode::List>(node.value)) return;
    out << (table ? "{" : "[");
    for (const RuleNode& child : node.children) {
        out << (&child == node.children.data() ? "" : ", ") << (table ? child.key + " = " : "");
        writeValue(out, child);
    }
    out << (table ? "}" : "]");
}

} // namespace

const RuleNode* RuleNode::child(std::string_view name) const {
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const RuleNode& node) { return node.key == name; });
    return found != children.end() ? &*found : nullptr;
}

RuleNode parseRuleTree(std::string_view text, const std::string& source) {
    try {
        return convert(toml::parse(text), "", source, 0);
    } catch (const toml::parse_error& error) {
        throw BadInput(fmt::format("{}:{}: {}", source, error.source().begin.line, error.description()));
    }
}

void layOver(RuleNode& base, const RuleNode& over) {
    if (!std::holds_alternative<RuleNode::Table>(base.value) || !std::holds_alternative<RuleNode::Table>(over.value)) {
        base = over;
        return;
    }
    for (const RuleNode& child : over.children) {
        if (const RuleNode* known = base.child(child.key)) {
            layOver(base.children[known - base.children.data()], child);
        } else {
            base.children.push_back(child);
        }
    }
}

// The library's own writer would sort the keys, and the order of kinds and weapons is that of the menus.
std::string textOf(const RuleNode& root) {
    std::ostringstream out;
    for (const RuleNode& child : root.children) {
        out << child.key << " = ";
        writeValue(out, child);
        out << '\n';
    }
    return out.str();
}

} // namespace stockade
