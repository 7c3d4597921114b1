#pragma once

#include "server/content/rules/rule_table.hpp"
#include "server/sim/rules/rulebook.hpp"

namespace stockade {

/// A table of counts by the names of monsters.
[[nodiscard]] std::vector<Band> readBands(RuleTable table, const Rules& rules);

/// The sections that only survival uses: itself, waves, nights, difficulties and quests. The book has the
/// kinds and the weapons already.
void readSurvival(RuleTable& root, Rulebook& book);

} // namespace stockade
