// A mutator is a rules file that comes with the game. It names itself under `[mutators]`, with its factor on the score.
#pragma once

#include "shared/world/rules.hpp"

#include <filesystem>
#include <string_view>
#include <vector>

namespace stockade {

/// All that there are, by name.
[[nodiscard]] std::vector<Mutator> listMutators();

/// For loadRules. The name may be in any letter case. Throws BadInput, listing the mutators, if there is no such one.
[[nodiscard]] std::filesystem::path mutatorFile(std::string_view name);

} // namespace stockade
