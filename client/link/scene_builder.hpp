#pragma once

#include "client/link/interpolation/interpolation.hpp"
#include "client/link/prediction/player_prediction.hpp"

namespace stockade {

/// Puts one match's interpolated and predicted parts together into the Scene that is drawn. It copies the parts of the
/// confirmed state that a frame changes: the player's character, and the roster. Make a new one at each Welcome.
class SceneBuilder {
public:
    /// Call it once a frame, after the interpolation has started. A spectator and a replay have no prediction.
    void build(const ConfirmedMatch& match, const Interpolation& interpolation, const PlayerPrediction* prediction);
    /// Updates only Scene::own, for a computer player that decides between two frames.
    void updateOwn(const ConfirmedMatch& match, const PlayerPrediction& prediction);

    /// The last frame. Nothing until the interpolation has started.
    [[nodiscard]] std::optional<Scene> scene(const ConfirmedMatch& match, const Interpolation& interpolation) const;
    [[nodiscard]] std::span<UnitSighting> units() { return units_; }

private:
    void updateRoster(const ConfirmedMatch& match);

    std::vector<UnitSighting> units_;
    OwnCharacter own_;
    std::vector<RosterEntry> roster_;
    std::uint64_t rosterVersion_ = 0; ///< That of the confirmed roster when it was last copied.
};

} // namespace stockade
