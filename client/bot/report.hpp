#pragma once

#include "client/bot/bot_group.hpp"

namespace stockade {

/// One JSON object, on one line.
[[nodiscard]] std::string jsonOf(const BotGroupReport& report);
/// The same figures, a line each.
[[nodiscard]] std::string tableOf(const BotGroupReport& report);

} // namespace stockade
