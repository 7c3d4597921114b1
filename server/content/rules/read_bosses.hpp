#pragma once

#include "server/content/rules/rule_table.hpp"
#include "server/sim/rules/rulebook.hpp"

namespace stockade {

/// The keys of an attack begin with its name.
[[nodiscard]] Smash readSmash(RuleTable& kind, const Rules& rules, const std::string& name);

[[nodiscard]] Tuning readWarlord(RuleTable& kind, const Rules& rules);
[[nodiscard]] Tuning readElder(RuleTable& kind, const Rules& rules);
[[nodiscard]] Tuning readSerpent(RuleTable& kind, const Rules& rules);
[[nodiscard]] Tuning readHag(RuleTable& kind, const Rules& rules);

/// The `lands` section, which the rules of an old save lack.
void readLands(RuleTable& root, Rulebook& book);

/// What a file says of a night holds in every land: its `boss`, its `title` and its `story`.
void keepOwnBosses(RuleNode& rules, const RuleNode& changes);

} // namespace stockade
