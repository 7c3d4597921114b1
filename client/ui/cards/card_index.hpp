#pragma once

#include "client/ui/widgets/gui.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade::ui {

/// The journal's list of every card, those that the player holds first, beside the one in place `open` of that list.
void showCardIndex(Gui& gui, Box space, const Scene& scene, std::size_t& open);

} // namespace stockade::ui
