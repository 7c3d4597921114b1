#pragma once

#include "shared/pilot/surroundings.hpp"

namespace stockade {

/// How a pilot wants to stand toward its foes.
struct Stance {
    Vec2 wish;         ///< The way it would go with nobody about; zero to stay.
    float spacing = 0; ///< It backs away from foes that are nearer than this.
};

struct Footstep {
    Vec2 direction;
    bool dash = false;
};

/// The step that best trades the wish against foes, shots and marks; nothing if none of them is in the way.
[[nodiscard]] std::optional<Footstep> evade(const Scene& scene, const Surroundings& around, Stance stance);

} // namespace stockade
