#pragma once

#include "server/content/mods/mod.hpp"
#include "server/content/rule_layer.hpp"

namespace stockade {

/// Reads a mod, lays it over `before` and the mods that it needs, checks its maps, and has computer players try its
/// scripts.
[[nodiscard]] ModFindings surveyMod(const std::string& folder, const std::vector<RuleLayer>& before = {});

/// Prints that. Gives the exit status: 2 if there is an error.
int checkMod(const std::string& folder, const std::vector<RuleLayer>& before, bool json);

} // namespace stockade
