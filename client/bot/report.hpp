#pragma once

#include "client/bot/troop.hpp"

namespace stockade {

/// One JSON object, on one line.
[[nodiscard]] std::string jsonOf(const TroopReport& report);
/// The same figures, a line each.
[[nodiscard]] std::string tableOf(const TroopReport& report);

} // namespace stockade
