#include "server/content/rules/rule_table.hpp"

#include "server/content/spelling.hpp"
#include "shared/world/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace stockade {
namespace {

constexpr std::size_t longestText = 1000;
constexpr std::size_t longestName = 32;

std::string suggestion(std::string_view wrong, const std::vector<std::string>& known) {
    return known.empty() ? "" : fmt::format("; did you mean \"{}\"?", nearestName(wrong, known));
}

bool isPlainName(std::string_view name) {
    return !name.empty() && name.size() <= longestName &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

} // namespace

RuleTable::RuleTable(const RuleNode& node, std::string path) : node_(&node), path_(std::move(path)) {
    if (!std::holds_alternative<RuleNode::Table>(node.value))
        throw BadInput(fmt::format("{}: {}: must be a table", node.place, path_));
}

void RuleTable::refuse(std::string_view key, std::string_view problem) const {
    const RuleNode* node = node_->child(key);
    throw BadInput(fmt::format("{}: {}{}{}: {}", (node != nullptr ? node : node_)->place, path_,
                               path_.empty() ? "" : ".", key, problem));
}

const RuleNode* RuleTable::ask(std::string_view key, bool required) {
    asked_.emplace_back(key);
    if (required && !has(key)) refuse(key, "is missing");
    return node_->child(key);
}

float RuleTable::number(std::string_view key, float least, float most, std::optional<float> fallback) {
    const RuleNode* node = ask(key, !fallback);
    if (node == nullptr) return *fallback;
    const auto* value = std::get_if<double>(&node->value);
    const bool inRange = value != nullptr && std::abs(*value) < 1e30 && static_cast<float>(*value) >= least &&
                         static_cast<float>(*value) <= most;
    if (!inRange) refuse(key, fmt::format("must be a number from {} to {}", least, most));
    return static_cast<float>(*value);
}

int RuleTable::whole(std::string_view key, int least, int most, std::optional<int> fallback) {
    const RuleNode* node = ask(key, !fallback);
    if (node == nullptr) return *fallback;
    const auto* value = std::get_if<double>(&node->value);
    if (value == nullptr || *value < least || *value > most || *value != std::floor(*value)) {
        refuse(key, fmt::format("must be a whole number from {} to {}", least, most));
    }
    return static_cast<int>(*value);
}

bool RuleTable::flag(std::string_view key) {
    const RuleNode* node = ask(key, false);
    if (node != nullptr && !std::holds_alternative<bool>(node->value)) refuse(key, "must be true or false");
    return node != nullptr && std::get<bool>(node->value);
}

std::string RuleTable::text(std::string_view key, const std::optional<std::string>& fallback) {
    const RuleNode* node = ask(key, !fallback);
    if (node == nullptr) return *fallback;
    const auto* value = std::get_if<std::string>(&node->value);
    if (value == nullptr || value->size() > longestText)
        refuse(key, fmt::format("must be text of at most {} bytes", longestText));
    return *value;
}

std::vector<std::string> RuleTable::texts(std::string_view key) {
    const RuleNode& list = *ask(key, true);
    std::vector<std::string> texts;
    for (const RuleNode& item : list.children) {
        const auto* value = std::get_if<std::string>(&item.value);
        if (value != nullptr && value->size() <= longestText && item.key.empty()) texts.push_back(*value);
    }
    if (texts.empty() || texts.size() != list.children.size() || texts.size() > maxTableRows) {
        refuse(key,
               fmt::format("must be a list of 1 to {} texts, each of at most {} bytes", maxTableRows, longestText));
    }
    return texts;
}

std::size_t RuleTable::choice(std::string_view key, const std::vector<std::string>& options) {
    const std::string name = canonicalName(text(key));
    const auto found = std::find(options.begin(), options.end(), name);
    if (name.empty() || found == options.end())
        refuse(key, fmt::format("\"{}\" is not one that can stand here{}", name, suggestion(name, options)));
    return static_cast<std::size_t>(found - options.begin());
}

std::uint32_t RuleTable::colour(std::string_view key) {
    const std::string code = text(key, "#FFFFFF");
    std::uint32_t colour = 0;
    if (code.size() != 7 || code[0] != '#' ||
        std::from_chars(&code[1], code.data() + 7, colour, 16).ptr != code.data() + 7) {
        refuse(key, "must be a colour such as \"#80C0FF\"");
    }
    return colour;
}

RuleTable RuleTable::table(std::string_view key) {
    return {*ask(key, true), fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
}

std::vector<RuleTable> RuleTable::tables(std::string_view key) {
    const RuleNode& list = *ask(key, true);
    const bool named = std::holds_alternative<RuleNode::Table>(list.value);
    if ((!named && !std::holds_alternative<RuleNode::List>(list.value)) || list.children.size() > maxTableRows) {
        refuse(key, fmt::format("must hold at most {} tables", maxTableRows));
    }
    std::vector<RuleTable> tables;
    for (const RuleNode& item : list.children) {
        const std::string path = fmt::format("{}{}{}.{}", path_, path_.empty() ? "" : ".", key,
                                             named ? item.key : std::to_string(tables.size() + 1));
        if (named && !isPlainName(item.key)) {
            throw BadInput(fmt::format("{}: {}: a name is 1 to {} letters, digits and underscores", item.place, path,
                                       longestName));
        }
        tables.emplace_back(item, path);
    }
    return tables;
}

void RuleTable::finish() const {
    for (const RuleNode& child : node_->children) {
        if (std::find(asked_.begin(), asked_.end(), child.key) == asked_.end())
            refuse(child.key, "is not a key here" + suggestion(child.key, asked_));
    }
}

void resolveLikes(RuleNode& list) {
    std::vector<std::string> earlier;
    for (RuleNode& row : list.children) {
        if (row.child("like") != nullptr && earlier.size() < maxTableRows) {
            RuleNode merged = list.children[RuleTable(row, list.key + "." + row.key).choice("like", earlier)];
            std::erase_if(merged.children, [](const RuleNode& key) { return key.key == "title"; });
            // It looks like its model, whose sprite is by default its name.
            if (list.key == "kinds" && merged.child("sprite") == nullptr)
                merged.children.push_back({"sprite", row.place, merged.key});
            layOver(merged, row);
            std::erase_if(merged.children, [](const RuleNode& key) { return key.key == "like"; });
            row.children = std::move(merged.children);
        }
        earlier.push_back(row.key);
    }
}

} // namespace stockade
