#pragma once

#include "shared/world/view/scene.hpp"

namespace stockade::ui {

/// Where a spectator looks: at a player whom they follow, or wherever they have panned to.
class SpectatorCamera {
public:
    /// Takes the next player in the roster who is not away.
    void followNext(const Scene& scene);
    void goTo(Vec2 place);
    /// Call it each frame. A heading pans the view, and stops following. Gives the place to look at.
    Vec2 update(const Scene& scene, Vec2 heading, float seconds);

    /// Null while the view is free, or nobody plays.
    [[nodiscard]] const RosterEntry* followed(const Scene& scene) const;

private:
    bool free_ = false;
    PlayerId player_ = PlayerId::None;
    std::optional<Vec2> place_;
};

} // namespace stockade::ui
