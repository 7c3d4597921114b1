#pragma once

#include <SFML/System/String.hpp>

#include <string_view>

namespace stockade {

/// The code points of a line of UTF-8, in the order to draw them from left to right.
[[nodiscard]] sf::String visualOrder(std::string_view text);

} // namespace stockade
