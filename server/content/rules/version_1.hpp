#pragma once

#include "server/content/rules/rule_tree.hpp"

namespace stockade {

/// A file of version 1 may make a kind of its own, with `like` or `behaviour`, under a name that the defaults have
/// taken since. The two must not merge. So the default kind is renamed to "default_NAME", wherever the defaults name
/// it.
void makeWayForOwnKinds(RuleNode& defaults, const RuleNode& changes);

} // namespace stockade
