#pragma once

#include "client/profile/progress/progress.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade {

/// What one scene has added to the journal.
struct JournalUpdate {
    std::vector<const Quest*> questsDone;
    std::vector<const Kind*> creaturesMet;
    bool nightCleared = false;
};

/// Watches one player's match and writes what they achieve into their progress.
class JournalProgress {
public:
    explicit JournalProgress(PlayerProgress& progress) : progress_(progress) {}

    /// The result points into the scene's rules. A spectator achieves nothing.
    JournalUpdate observe(const Scene& scene);
    /// The last night that the player has survived in this match.
    [[nodiscard]] int nightsCleared() const { return cleared_; }

private:
    bool watchNights(const Standing& standing);

    PlayerProgress& progress_;
    int fighting_ = 0; ///< The night that the player is in; 0 by day.
    int cleared_ = 0;
};

} // namespace stockade
