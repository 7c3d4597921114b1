#pragma once

#include "client/profile/settings/bindings.hpp"

#include <string>

// What the program asks of the system that SFML cannot tell it.
namespace stockade {

/// Throws std::runtime_error, in words for the player, unless a window can be opened. SFML would abort instead.
void requireDisplay();

/// The default keys, moved to where they lie on a QWERTY keyboard: Z, Q, S and D walk on AZERTY. Needs a display.
[[nodiscard]] Bindings bindingsForKeyboard();

[[nodiscard]] std::string loginName();

/// This computer's address on its local network, in dotted numbers; loopback if it is on none.
[[nodiscard]] std::string localAddress();

/// From now on, SIGINT, SIGTERM and SIGHUP only make stopRequested() true.
void catchStopSignals();
[[nodiscard]] bool stopRequested();

} // namespace stockade
