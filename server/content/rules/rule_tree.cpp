#include "server/content/rules/rule_tree.hpp"

#include "server/content/spelling.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace stockade {
namespace {

constexpr int deepestRule = 8;
constexpr std::size_t longestKey = 32;
constexpr std::size_t longestText = 1000;
/// toml++ recurses once for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t maxDots = 10'000;

[[noreturn]] void refuseAt(std::string_view place, std::string_view problem) {
    throw BadInput(fmt::format("{}: {}", place, problem));
}

void checkBulk(std::string_view text, std::string_view what) {
    if (text.size() > maxRulesBytes) refuseAt(what, fmt::format("larger than the limit of {} bytes", maxRulesBytes));
    if (std::ranges::count(text, '.') > maxDots) refuseAt(what, fmt::format("over the limit of {} dots", maxDots));
}

std::string placeOf(const toml::source_region& region, const std::string& source) {
    return fmt::format("{}:{}", source, region.begin.line);
}

std::string plainKey(const toml::key& written, const std::string& source) {
    std::string key = canonicalName(written.str());
    if (key.empty() || key.size() > longestKey ||
        key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        refuseAt(placeOf(written.source(), source),
                 fmt::format("{}: a name is 1 to {} of a-z, 0-9 and _", excerpt(written.str()), longestKey));
    }
    return key;
}

/// Texts reach players' screens and the server's terminal.
std::string plainText(std::string text, const RuleNode& rule) {
    const auto acts = [](unsigned char byte) { return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F; };
    if (text.size() > longestText) {
        refuseAt(rule.place, fmt::format("{} is longer than the limit of {} bytes", excerpt(text), longestText));
    }
    if (std::ranges::any_of(text, acts)) refuseAt(rule.place, excerpt(text) + " holds a control character");
    return text;
}

/// The library keeps keys in alphabetical order, but the order of kinds and weapons is that of the menus.
std::vector<std::pair<const toml::key*, const toml::node*>> inWrittenOrder(const toml::table& table) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
    std::ranges::sort(entries,
                      [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
    return entries;
}

/// To TOML, [Kinds.a] and [kinds.b] are in two tables. Here they are in one.
void adopt(RuleNode& parent, RuleNode child) {
    if (RuleNode* twin = parent.isTable() ? parent.child(child.key) : nullptr) {
        if (!twin->isTable() || !child.isTable()) refuseAt(child.place, child.key + " is set twice");
        for (RuleNode& grandchild : child.children) adopt(*twin, std::move(grandchild));
    } else if (parent.children.size() == maxTableRows) {
        refuseAt(child.place, fmt::format("past the limit of {} in one table or list", maxTableRows));
    } else {
        parent.children.push_back(std::move(child));
    }
}

RuleNode convert(const toml::node& node, std::string key, const std::string& source, int depth) {
    RuleNode rule{std::move(key), placeOf(node.source(), source), RuleNode::Date{}};
    const auto add = [&](const toml::node& child, std::string name) {
        if (depth == deepestRule) {
            refuseAt(placeOf(child.source(), source), fmt::format("nested past the limit of {} deep", deepestRule));
        }
        adopt(rule, convert(child, std::move(name), source, depth + 1));
    };
    if (const toml::table* table = node.as_table()) {
        rule.value = RuleNode::Table{};
        for (const auto& [name, child] : inWrittenOrder(*table)) add(*child, plainKey(*name, source));
    } else if (const toml::array* list = node.as_array()) {
        rule.value = RuleNode::List{};
        for (const toml::node& item : *list) add(item, "");
    } else if (node.is_boolean()) {
        rule.value = node.as_boolean()->get();
    } else if (node.is_integer()) {
        rule.value = static_cast<double>(node.as_integer()->get());
    } else if (node.is_floating_point()) {
        rule.value = node.as_floating_point()->get();
    } else if (node.is_string()) {
        rule.value = plainText(node.as_string()->get(), rule);
    }
    return rule;
}

/// The library's own writer would sort the keys.
void writeValue(std::ostream& out, const RuleNode& node) {
    if (const auto* truth = std::get_if<bool>(&node.value)) {
        out << (*truth ? "true" : "false");
    } else if (const auto* number = std::get_if<double>(&node.value)) {
        out << fmt::format("{}", *number);
    } else if (const auto* text = std::get_if<std::string>(&node.value)) {
        out << toml::toml_formatter(toml::value(*text), toml::format_flags::allow_unicode_strings);
    } else {
        out << (node.isTable() ? '{' : '[');
        const char* separator = "";
        for (const RuleNode& child : node.children) {
            if (node.isTable() && !child.used) continue;
            out << std::exchange(separator, ", ") << (node.isTable() ? child.key + " = " : "");
            writeValue(out, child);
        }
        out << (node.isTable() ? '}' : ']');
    }
}

} // namespace

const RuleNode* RuleNode::child(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &RuleNode::key);
    return found != children.end() ? &*found : nullptr;
}

RuleNode* RuleNode::child(std::string_view name) {
    const auto found = std::ranges::find(children, name, &RuleNode::key);
    return found != children.end() ? &*found : nullptr;
}

RuleNode parseRuleTree(std::string_view text, const std::string& source) {
    checkBulk(text, source);
    try {
        return convert(toml::parse(text), "", source, 0);
    } catch (const toml::parse_error& error) {
        refuseAt(placeOf(error.source(), source), withoutControls(error.description()));
    }
}

void layOver(RuleNode& base, const RuleNode& over) {
    if (base.isTable() && !over.isTable()) refuseAt(over.place, over.key + ": must be a table");
    if (!base.isTable()) {
        base = over;
        return;
    }
    base.place = over.place;
    base.inherited = over.inherited;
    for (RuleNode& child : base.children) child.inherited = true;
    for (const RuleNode& child : over.children) {
        if (RuleNode* known = base.child(child.key)) {
            layOver(*known, child);
        } else {
            base.children.push_back(child);
        }
    }
}

std::string textOf(const RuleNode& root) {
    std::ostringstream out;
    for (const RuleNode& child : root.children) {
        out << child.key << " = ";
        writeValue(out, child);
        out << '\n';
    }
    checkBulk(out.view(), root.place + ": with the defaults and each `like` written out");
    return out.str();
}

} // namespace stockade
