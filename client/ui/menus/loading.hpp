#pragma once

#include "client/ui/widgets/gui.hpp"

namespace stockade::ui {

/// What is being waited for, and how far it has got, from 0 to 1. True if the player gives up.
bool showLoading(Gui& gui, std::string_view title, std::string_view step, float progress);

} // namespace stockade::ui
