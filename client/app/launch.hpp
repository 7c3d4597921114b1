#pragma once

#include "client/ui/menus/menu_context.hpp"

namespace stockade {

/// What the command line asks for.
struct Launch {
    std::optional<ui::MenuRequest> request; ///< The match to start at once. Without one, the menu opens.
    std::string profile = "default";
    std::string name;                 ///< Overrides the profile's player name for this run.
    std::optional<std::string> hub;   ///< Overrides the profile's hub for this run.
    std::optional<Resolution> window; ///< Overrides the profile's window size for this run.
    std::filesystem::path record;     ///< Where to record the first match, in place of the profile's replay folder.
    std::filesystem::path trace;
    int framesPerSecond = 240; ///< The cap on the frame rate.
};

/// Opens the window, and returns the exit status when the player quits. Throws BadInput for a bad flag or file.
[[nodiscard]] int runWindow(const Launch& launch);

} // namespace stockade
