// The keys of the rules that name a mod's files: its scripts, sprites and sounds.
#pragma once

#include "server/content/rules/rule_table.hpp"
#include "server/sim/rules/mod.hpp"
#include "server/sim/rules/rulebook.hpp"

namespace stockade {

/// Prepares a layer to be laid over `base`. A `sprite` or an `icon` that names a mod's picture becomes `mod_sprite`, so
/// that the row keeps its model's sprite too. A new kind with a script and no model gets a body.
void adaptToMods(RuleNode& layer, const RuleNode& base, const ModList& mods);

/// Whether a kind's `behaviour` names a script. Refuses one that names nothing, if there are mods.
[[nodiscard]] bool isScripted(RuleTable& kind, const ModList& mods);
/// `row` is the node of `kind`. Any key is allowed in it.
[[nodiscard]] ScriptRules readScriptRules(RuleTable& kind, const RuleNode& row, const Rules& rules);

/// Fills in Rulebook::media and modKeys. Call it before the tables are finished.
void readModKeys(const RuleNode& tree, Rulebook& book);
/// Gives the upgrades that have a mod's picture, or a weapon with one, an icon of the game's own to fall back on.
void settleModIcons(const RuleNode& tree, Rulebook& book);

} // namespace stockade
