#pragma once

#include "server/content/rules/rule_tree.hpp"

namespace stockade {

/// A file of version 1 may make a kind or an upgrade of its own, under a name that the defaults have taken since. The
/// two must not merge. So the default one is renamed to "default_NAME", wherever the defaults name it. A kind is the
/// file's own if it has `like` or `behaviour`, and an upgrade if it has only keys of that version.
void makeWayForOwnRows(RuleNode& defaults, const RuleNode& changes);

} // namespace stockade
