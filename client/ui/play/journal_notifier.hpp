#pragma once

#include "client/profile/progress/journal_progress.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// Keeps the journal up to date with a live match, and tells the player of what is new in it.
class Diarist {
public:
    explicit Diarist(PlayerProgress& progress) : progress_(progress), chronicler_(progress) {}

    /// Call it each frame. The view's chart must be current.
    void observe(MatchView& view, Feedback& feedback);

private:
    PlayerProgress& progress_;
    Chronicler chronicler_;
};

} // namespace stockade::ui
