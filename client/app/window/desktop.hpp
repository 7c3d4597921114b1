#pragma once

#include <string>

// What the program asks of the desktop, apart from its window.
namespace stockade {

/// Throws std::runtime_error, in words for the player, unless a window can be opened. SFML would abort instead.
void requireDisplay();

[[nodiscard]] std::string loginName();

/// The start of the text on the clipboard, in UTF-8.
[[nodiscard]] std::string clipboardText();

/// From now on, SIGINT, SIGTERM and SIGHUP only make stopRequested() true.
void catchStopSignals();
[[nodiscard]] bool stopRequested();

} // namespace stockade
