#pragma once

#include "server/content/rules/rule_tree.hpp"

// Inheritance between rules. A kind or a weapon can take its keys from another, so that a new one needs only the keys
// in which it differs.
namespace stockade {

/// Gives each kind and weapon that names no sprite the one of its own name. The art has those for the defaults alone.
void nameOwnSprites(RuleNode& defaults);

/// Refuses a sprite or an icon that none of the defaults has, since players would see a placeholder.
void checkSprites(const RuleNode& rules, const RuleNode& defaults);

/// Gives each kind and weapon the keys that it lacks from its model: the earlier one that its `like` names, or else the
/// earlier kind named as its behaviour is.
void inheritFromModels(RuleNode& rules);

} // namespace stockade
