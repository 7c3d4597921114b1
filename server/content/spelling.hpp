#pragma once

#include <span>
#include <string>
#include <string_view>

namespace stockade {

/// The known name that the fewest changed, added or dropped letters lead to; empty if none is known.
[[nodiscard]] std::string nearestName(std::string_view name, std::span<const std::string> known);

} // namespace stockade
