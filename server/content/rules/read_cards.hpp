#pragma once

#include "server/content/rules/rule_table.hpp"
#include "server/sim/rules/rulebook.hpp"

namespace stockade {

/// Upgrades, roles, and the mutators in force. The book has the kinds and the weapons already. The rules of an old save
/// have only the upgrades.
void readCards(RuleTable& root, Rulebook& book);

[[nodiscard]] Mutator readMutator(RuleTable& table);

/// A file that gives players a weapon to start with means it: the kits lose theirs for that hand, unless the file has
/// given that kit too.
void keepStartingWeapons(RuleNode& rules, const RuleNode& changes);

} // namespace stockade
