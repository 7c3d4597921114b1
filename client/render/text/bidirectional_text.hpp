#pragma once

#include <SFML/System/String.hpp>

#include <string_view>

namespace stockade {

/// A line of UTF-8 as the letters to draw from left to right: Hebrew and Arabic are turned round, and Arabic joined.
[[nodiscard]] sf::String visualOrder(std::string_view text);

} // namespace stockade
