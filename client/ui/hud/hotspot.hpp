#pragma once

#include "client/profile/settings/bindings.hpp"
#include "shared/math/vec2.hpp"

namespace stockade::ui {

/// A clickable part of the HUD.
struct Hotspot {
    /// What a click selects in the builder, in place of the action.
    enum class Picks : std::uint8_t { Nothing, Tool, Group, Improvement };

    Box box;
    Action action = Action::Build;
    Picks picks = Picks::Nothing;
    std::size_t index = 0;
};

} // namespace stockade::ui
