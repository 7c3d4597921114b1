#pragma once

#include "client/profile/campaign/campaign.hpp"
#include "client/profile/campaign/daily_seed.hpp"
#include "shared/world/chronicle.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade {

/// The day whose seed a match was played on, from its first night and with that day's land, mutators and difficulty.
[[nodiscard]] std::optional<DailySeed> dayOfMatch(const Scene& scene, const Chronicle& chronicle);

/// Watches one player's matches, and writes a won stage or a day's best score into their progress.
class MatchCredit {
public:
    MatchCredit(PlayerProgress& progress, const Campaign& campaign) : progress_(progress), campaign_(campaign) {}

    /// Call it for each scene. A spectator is given nothing, nor is a player who has come only for the summary.
    void observe(const Scene& scene, const Chronicle& chronicle);

private:
    PlayerProgress& progress_;
    const Campaign& campaign_;
    bool tookPart_ = false;
};

} // namespace stockade
