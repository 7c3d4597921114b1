#pragma once

#include "shared/protocol/messages.hpp"

namespace stockade {

/// A client does not trust its server. This clamps a message's numbers to sizes that are quick to simulate, and cleans
/// its text. It gives false if the message cannot be repaired, as when the lengths of its tables disagree.
[[nodiscard]] bool validate(ServerMessage& message);

} // namespace stockade
