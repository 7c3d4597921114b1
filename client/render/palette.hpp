#pragma once

#include "shared/world/ids.hpp"

#include <SFML/Graphics/Color.hpp>

namespace stockade {

/// From 0xRRGGBB.
[[nodiscard]] sf::Color colourOf(std::uint32_t rgb, float opacity = 1);

/// Of a player's cloak, name, ring and pings.
[[nodiscard]] sf::Color colourOf(PlayerId player);

} // namespace stockade
