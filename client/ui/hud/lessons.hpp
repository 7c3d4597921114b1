#pragma once

#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// One thing that a hint teaches, as it stands in this frame.
struct Lesson {
    std::string_view name; ///< As the profile stores it.
    bool timely = false;
    bool followed = false;
    std::string text;
    float timeout = 25;  ///< Seconds after which it counts as learnt, even if not followed.
    bool urgent = false; ///< Its moment soon passes, so it waits for nothing but another such.
};

/// The most pressing first. The view must be a player's.
[[nodiscard]] std::vector<Lesson> lessonsFor(const MatchView& view, const PlayerInput& input);

} // namespace stockade::ui
