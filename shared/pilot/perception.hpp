#pragma once

#include "shared/world/view/scene.hpp"

#include <vector>

namespace stockade {

/// A monster, or in versus another player.
struct Foe {
    Serial serial{};
    Vec2 position;
    Vec2 velocity;         ///< Estimated from the last two looks.
    float extraRadius = 0; ///< How much its radius exceeds a player's, which adds to any reach.
    float distance = 0;    ///< From the pilot, less `extraRadius`.
    float health = 1;
    bool player = false;
    bool boss = false;
    bool visible = false;   ///< The pilot has a line of sight to it.
    bool shootable = false; ///< That, or the pilot mans a wall and can shoot over it.
    State state = State::Idle;
};

/// A hostile shot, or the mark where a blow will land.
struct Hazard {
    Vec2 position;
    Vec2 velocity;
    float radius = 0;
};

/// What a guard that has not been roused can see. A pilot keeps out of it, and leaves the guard alone.
struct Gaze {
    Vec2 eye;
    float facing = 0;
    float range = 0;
    float cone = 0;
};

/// What a pilot took in at its last look. Like a person, it attends to the nearest few of a crowd, and to any boss.
class Perception {
public:
    void look(const Scene& scene);

    /// Nearest first.
    [[nodiscard]] std::span<const Foe> foes() const { return foes_; }
    [[nodiscard]] std::span<const Hazard> hazards() const { return hazards_; }
    [[nodiscard]] std::span<const Gaze> gazes() const { return gazes_; }
    /// Where a foe of the last look should be by now.
    [[nodiscard]] Vec2 positionOf(const Foe& foe, Tick now) const;

private:
    void trackFoes(const Scene& scene);

    Tick lookedAt_{};
    std::vector<Foe> foes_;
    std::vector<Foe> previousFoes_;
    std::vector<Hazard> hazards_;
    std::vector<Gaze> gazes_;
};

} // namespace stockade
