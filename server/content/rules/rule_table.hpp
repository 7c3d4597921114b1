#pragma once

#include "server/content/rules/rule_tree.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <cstdint>
#include <optional>

namespace stockade {

/// The refusal of one key.
class BadRule : public BadInput {
public:
    BadRule(const std::string& message, std::string name) : BadInput(message), named(std::move(name)) {}

    std::string named; ///< The key's value as a name, if it is text.
};

/// Reads the keys of one table of the rules, checking each. Every failure is a BadInput that names the file, the
/// line and the key. A key without a fallback must be there.
class RuleTable {
public:
    RuleTable(const RuleNode& node, std::string path);

    [[nodiscard]] const std::string& name() const { return node_->key; }
    [[nodiscard]] bool has(std::string_view key) const { return node_->child(key) != nullptr; }

    float number(std::string_view key, float least, float most, std::optional<float> fallback = {});
    int whole(std::string_view key, int least, int most, std::optional<int> fallback = {});
    bool flag(std::string_view key);
    std::string text(std::string_view key, const std::optional<std::string>& fallback = {});
    std::vector<std::string> texts(std::string_view key, bool mayBeEmpty = false);
    /// The place in `options` of the one named, in any letter case.
    std::size_t choice(std::string_view key, const std::vector<std::string>& options,
                       std::optional<std::size_t> fallback = {});
    /// "#RRGGBB"; white if it is not there.
    std::uint32_t colour(std::string_view key);

    // The usual ranges.
    float distance(std::string_view key, std::optional<float> fallback = {}) { return number(key, 0, 4000, fallback); }
    float speed(std::string_view key, std::optional<float> fallback = {}) { return number(key, 1, 2000, fallback); }
    float seconds(std::string_view key, std::optional<float> fallback = {}) { return number(key, 0, 1000, fallback); }
    float amount(std::string_view key) { return number(key, 0, 1e6F); }
    float degrees(std::string_view key) { return number(key, 0, 360); }

    RuleTable table(std::string_view key);
    /// The tables in a table, or in a list.
    std::vector<RuleTable> tables(std::string_view key);

    /// Refuses any key that has not been asked for.
    void finish() const;
    [[noreturn]] void refuse(std::string_view key, std::string_view problem) const;

private:
    const RuleNode* ask(std::string_view key, bool required);
    [[nodiscard]] std::string pathTo(std::string_view key) const;
    [[noreturn]] void mustBe(std::string_view key, std::string_view what) const;

    const RuleNode* node_;
    std::string path_;
    std::vector<std::string> asked_;
};

} // namespace stockade
