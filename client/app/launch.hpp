#pragma once

#include "client/ui/menus/menu_context.hpp"

namespace stockade {

/// What the command line asks for.
struct Launch {
    std::optional<ui::MenuRequest> request; ///< Without one, the menu opens.
    std::string profile = "default";
    std::string name;                 ///< For this run, in place of the profile's.
    std::optional<Resolution> window; ///< Likewise.
    std::filesystem::path record;     ///< For the first match, in place of the profile's shelf.
    std::filesystem::path trace;
    int framesPerSecond = 240; ///< At most.
};

/// Opens the window, and returns the exit status when the player quits. Throws BadInput for a bad flag or file.
[[nodiscard]] int runWindow(const Launch& launch);

} // namespace stockade
