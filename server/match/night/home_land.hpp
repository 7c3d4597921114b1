#pragma once

#include "server/sim/rules/rulebook.hpp"

#include <memory>
#include <string_view>

namespace stockade {

/// The rules as they are in a land: its boss leads each night that is `byLand`, under the land's title and story.
/// A land that the rules do not know changes nothing. The text is left alone, since a save keeps its map's land.
[[nodiscard]] std::shared_ptr<const Rulebook> rulesInLand(std::shared_ptr<const Rulebook> book, std::string_view land);

} // namespace stockade
