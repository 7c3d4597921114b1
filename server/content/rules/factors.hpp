#pragma once

#include "server/content/rules/rule_table.hpp"
#include "server/sim/rules/rulebook.hpp"

namespace stockade {

/// Multiplies the factors of a layer by those of the rules that it is about to be laid over, which have been read.
void compoundFactors(RuleNode& changes, const RuleNode& rules);

/// Multiplies whole families of the book's numbers by the `[factors]` table. Mutators work through it, so that they
/// add to whatever a rules file or a mod has set, and do not replace it.
void applyFactors(RuleTable& root, Rulebook& book);

} // namespace stockade
