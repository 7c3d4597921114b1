#pragma once

#include "server/content/rules/rule_table.hpp"
#include "server/sim/rules/rulebook.hpp"

namespace stockade {

/// The horde's memory, the director, its themes and packs, and errands. The rules of an old save have none of these
/// tables, and its match goes on without them. The book has the rest of survival already.
void readHorde(RuleTable& root, Rulebook& book);

/// A night whose `monsters` a file lists gets those, unless the file also says that it is `themed`.
void keepListedNights(RuleNode& rules, const RuleNode& changes);

} // namespace stockade
