#pragma once

#include <string>
#include <vector>

namespace stockade {

/// Every name that the game offers scripts, such as "Thing.x", "Creature:go_to", "match:spawn", "geometry.angle" and
/// "Script.on_dusk".
[[nodiscard]] std::vector<std::string> scriptNames();

} // namespace stockade
