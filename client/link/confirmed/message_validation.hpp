#pragma once

#include "shared/protocol/messages.hpp"

namespace stockade {

/// Brings a server's message within what the rest of the client takes for granted: sizes that are quick to simulate,
/// tables whose lengths agree, and text that is safe to show. Gives false if nothing sensible can be made of it.
[[nodiscard]] bool vet(ServerMessage& message);

} // namespace stockade
