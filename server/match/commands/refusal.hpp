#pragma once

#include <optional>
#include <string_view>

namespace stockade {

/// Why an order was not carried out, in words for its player; nothing if it was.
using OrderRefusal = std::optional<std::string_view>;

inline constexpr std::string_view notInThisMode = "Not in this mode";

} // namespace stockade
