#include "server/content/rules/rule_table.hpp"

#include "server/content/spelling.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace stockade {
namespace {

std::string described(const RuleNode& node) {
    if (const auto* truth = std::get_if<bool>(&node.value)) return fmt::to_string(*truth);
    if (const auto* number = std::get_if<double>(&node.value)) return fmt::to_string(*number);
    if (const auto* text = std::get_if<std::string>(&node.value)) return excerpt(*text);
    if (node.isTable()) return "a table";
    return node.isList() ? "a list" : "a date or time";
}

} // namespace

RuleTable::RuleTable(const RuleNode& node, std::string path) : node_(&node), path_(std::move(path)) {
    node.used = true;
    if (!node.isTable())
        throw BadInput(fmt::format("{}: {}: must be a table, not {}", node.place, path_, described(node)));
}

std::string RuleTable::pathTo(std::string_view key) const {
    return fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key);
}

void RuleTable::refuse(std::string_view key, std::string_view problem) const {
    // A default that does not fit was made unfit by the table's other keys, and those are what its author can change.
    const RuleNode* node = node_->child(key);
    const std::string& place = (node != nullptr && !node->inherited ? node : node_)->place;
    const auto* text = node != nullptr ? std::get_if<std::string>(&node->value) : nullptr;
    throw BadRule(fmt::format("{}: {}: {}", place, pathTo(key), problem), text != nullptr ? canonicalName(*text) : "");
}

void RuleTable::mustBe(std::string_view key, std::string_view what) const {
    refuse(key, fmt::format("must be {}, not {}", what, described(*node_->child(key))));
}

const RuleNode* RuleTable::ask(std::string_view key, bool required) {
    asked_.emplace_back(key);
    const RuleNode* node = node_->child(key);
    if (node != nullptr) node->used = true;
    if (node == nullptr && required) refuse(key, "is missing");
    return node;
}

float RuleTable::number(std::string_view key, float least, float most, std::optional<float> fallback) {
    const RuleNode* node = ask(key, !fallback);
    if (node == nullptr) return *fallback;
    // Compared as floats, or the least of 0.1F would shut out 0.1.
    const auto* written = std::get_if<double>(&node->value);
    const float value = written != nullptr && std::abs(*written) < 1e30 ? static_cast<float>(*written) : NAN;
    if (value >= least && value <= most) return value;
    mustBe(key, fmt::format("a number from {} to {}", least, most));
}

int RuleTable::whole(std::string_view key, int least, int most, std::optional<int> fallback) {
    const RuleNode* node = ask(key, !fallback);
    if (node == nullptr) return *fallback;
    const auto* value = std::get_if<double>(&node->value);
    if (value == nullptr || *value < least || *value > most || *value != std::floor(*value)) {
        mustBe(key, fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<int>(*value);
}

bool RuleTable::flag(std::string_view key) {
    const RuleNode* node = ask(key, false);
    if (node != nullptr && !std::holds_alternative<bool>(node->value)) mustBe(key, "true or false");
    return node != nullptr && std::get<bool>(node->value);
}

std::string RuleTable::text(std::string_view key, const std::optional<std::string>& fallback) {
    const RuleNode* node = ask(key, !fallback);
    if (node == nullptr) return *fallback;
    if (!std::holds_alternative<std::string>(node->value)) mustBe(key, "text in quotes");
    return std::get<std::string>(node->value);
}

std::vector<std::string> RuleTable::texts(std::string_view key, bool mayBeEmpty) {
    const RuleNode& list = *ask(key, true);
    if (!list.isList()) mustBe(key, "a list of texts");
    if (list.children.empty() && !mayBeEmpty) refuse(key, "must not be empty");
    std::vector<std::string> texts;
    for (const RuleNode& item : list.children) {
        const auto* text = std::get_if<std::string>(&item.value);
        if (text == nullptr) {
            throw BadInput(fmt::format("{}: {}: must hold only texts in quotes, not {}", item.place, pathTo(key),
                                       described(item)));
        }
        texts.push_back(*text);
    }
    return texts;
}

std::size_t RuleTable::choice(std::string_view key, const std::vector<std::string>& options,
                              std::optional<std::size_t> fallback) {
    if (fallback && ask(key, false) == nullptr) return *fallback;
    const std::string name = canonicalName(text(key));
    const auto found = std::ranges::find(options, name);
    if (!name.empty() && found != options.end()) return static_cast<std::size_t>(found - options.begin());
    std::vector<std::string> open = options;
    std::erase(open, "");
    if (open.empty()) refuse(key, "there is nothing yet that it could name");
    constexpr std::size_t maxListed = 32;
    if (open.size() <= maxListed) mustBe(key, fmt::format("one of {}", fmt::join(open, ", ")));
    mustBe(key, fmt::format("a known name, such as {}", nearestName(name, open)));
}

std::uint32_t RuleTable::colour(std::string_view key) {
    const std::string code = text(key, "#FFFFFF");
    const char* const end = code.data() + code.size();
    std::uint32_t colour = 0;
    if (code.size() != 7 || code[0] != '#' || std::from_chars(&code[1], end, colour, 16).ptr != end) {
        mustBe(key, "a colour such as \"#80C0FF\"");
    }
    return colour;
}

RuleTable RuleTable::table(std::string_view key) { return {*ask(key, true), pathTo(key)}; }

std::vector<RuleTable> RuleTable::tables(std::string_view key) {
    const RuleNode& list = *ask(key, true);
    if (!list.isTable() && !list.isList()) mustBe(key, "tables");
    std::vector<RuleTable> tables;
    for (const RuleNode& item : list.children) {
        if (tables.size() == maxTableRows) {
            throw BadInput(
                fmt::format("{}: {}: past the limit of {}, with the defaults", item.place, pathTo(key), maxTableRows));
        }
        tables.emplace_back(item, pathTo(key) + '.' + (list.isList() ? std::to_string(tables.size() + 1) : item.key));
    }
    return tables;
}

void RuleTable::finish() const {
    for (const RuleNode& child : node_->children) {
        if (child.used || child.inherited) continue;
        refuse(child.key, "is not a key here; the nearest is " + nearestName(child.key, asked_));
    }
}

} // namespace stockade
