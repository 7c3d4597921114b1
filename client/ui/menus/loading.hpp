#pragma once

#include "client/ui/widgets/gui.hpp"

namespace stockade::ui {

/// Shows the loading screen, with `progress` from 0 to 1. True if the player cancels.
bool showLoading(Gui& gui, std::string_view title, std::string_view step, float progress);

} // namespace stockade::ui
