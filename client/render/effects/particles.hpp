#pragma once

#include "client/render/world/draw_context.hpp"
#include "shared/math/random.hpp"

#include <vector>

namespace stockade {

struct Particle {
    const Sprite* sprite = nullptr;
    Paint paint;
    Vec2 position; ///< The point on the ground under it.
    Vec2 velocity;
    float height = 0;
    float rise = 0;    ///< Pixels a second.
    float gravity = 0; ///< Pixels a second, each second.
    float angle = 0;
    float spin = 0; ///< Degrees a second.
    float size = 1;
    float growth = 0; ///< The share by which it grows over its life.
    float side = 1;   ///< -1 mirrors it.
    float life = 0.5F;
    float age = 0;
    float lightRadius = 0;
    Paint light = firelight;
    bool springs = false; ///< It rises out of the ground and sinks back.
};

/// Short-lived sprites that fly, fall and fade. Beyond maxParticles, new ones are dropped.
class ParticleSystem {
public:
    static constexpr std::size_t maxParticles = 1200;

    void add(const Particle& particle);
    /// Throws copies of a particle in all directions, at up to `speed` pixels a second.
    void burst(const Particle& pattern, int count, float speed);

    void advance(float seconds);
    void light(Lighting& lighting) const;
    void paint(const DrawContext& context) const;

private:
    std::vector<Particle> particles_;
    Random random_;
};

} // namespace stockade
