#pragma once

#include "server/sim/state/world.hpp"

#include <span>
#include <string>

// Places and lists, in words for the players.
namespace stockade {

/// "a, b and c".
[[nodiscard]] std::string listOf(std::vector<std::string> words);

/// "the north and east", as seen from the town centre.
[[nodiscard]] std::string directionsOf(const World& world, std::span<const Vec2> places);

/// A kind's title, for the middle of a sentence.
[[nodiscard]] std::string nounFor(const Kind& kind);

} // namespace stockade
