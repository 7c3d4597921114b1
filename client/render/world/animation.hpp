#pragma once

#include "client/cues/cue.hpp"
#include "shared/world/errors/hot_assert.hpp"
#include "shared/world/view/scene.hpp"

#include <unordered_map>

namespace stockade {

/// The flight of a projectile that a tower shot. The server's are all level, so the picture adds the height.
struct TowerShot {
    Vec2 from;
    KindId tower{};
    float span = 1; ///< A guess at how far it will fly.
};

/// A unit's animation state, which builds up over frames.
struct Pose {
    static constexpr float longAgo = 100;

    Vec2 position;
    float stride = 0; ///< Steps walked, modulo 2.
    float pace = 0;   ///< From 0, standing, to 1, walking.
    float side = 1;   ///< -1 when it is drawn looking west.
    float sinceHurt = longAgo;
    float sinceAttack = longAgo;
    float aim = 0;     ///< The direction of its last attack.
    float inState = 0; ///< Seconds since `state` changed.
    State state = State::Idle;
    bool shot = false;     ///< Its last attack was a shot.
    bool backhand = false; ///< Successive swings alternate in direction.
    bool mired = false;    ///< It is slowed by tar, and not by frost.
    std::uint32_t frame = 0;
    std::optional<TowerShot> towerShot;
};

class Poses {
public:
    void update(const Scene& scene, std::span<const Cue> cues, float seconds);
    /// The pose of the unit in that row of the last scene.
    [[nodiscard]] const Pose& operator[](std::size_t row) const {
        STOCKADE_HOT_ASSERT(row < rows_.size());
        return *rows_[row];
    }

private:
    std::unordered_map<Serial, Pose> poses_;
    std::vector<const Pose*> rows_;
    std::uint32_t frame_ = 0;
};

} // namespace stockade
