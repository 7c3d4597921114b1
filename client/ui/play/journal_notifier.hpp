#pragma once

#include "client/profile/progress/journal_progress.hpp"
#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// Keeps the journal up to date with a live match, and tells the player of what is new in it.
class JournalNotifier {
public:
    explicit JournalNotifier(PlayerProgress& progress) : progress_(progress), journal_(progress) {}

    /// Call it each frame, after the view's overview has been updated.
    void observe(MatchView& view, Feedback& feedback);

private:
    PlayerProgress& progress_;
    JournalProgress journal_;
};

} // namespace stockade::ui
