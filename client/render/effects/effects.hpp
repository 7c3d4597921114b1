#pragma once

#include "client/cues/cue.hpp"
#include "client/render/world/draw_context.hpp"
#include "shared/math/random.hpp"

#include <deque>

namespace stockade {

/// What cues leave behind them: flying bits, falling bodies, stains, stumps and rubble.
class Effects {
public:
    static constexpr std::size_t mostParticles = 1200;
    static constexpr std::size_t mostStains = 250;
    static constexpr std::size_t mostRuins = 2000;

    void update(const DrawContext& context, std::span<const Cue> cues, float seconds);
    void light(Lighting& lighting) const;
    void paint(const DrawContext& context) const;

private:
    struct Particle {
        const Sprite* sprite = nullptr;
        Paint paint;
        Vec2 position; ///< On the ground under it.
        Vec2 velocity;
        float height = 0;
        float rise = 0;    ///< Pixels a second.
        float gravity = 0; ///< Pixels a second, each second.
        float angle = 0;
        float spin = 0; ///< Degrees a second.
        float size = 1;
        float growth = 0; ///< Of its size, over its life.
        float side = 1;   ///< -1 mirrors it.
        float life = 0.5F;
        float age = 0;
        float lightRadius = 0;
        Paint light = firelight;
        bool springs = false; ///< Up out of the ground, and back into it.
    };

    /// Something that lies on the ground until its life is over.
    struct Decal {
        const Sprite* sprite = nullptr;
        SpriteTransform transform;
        Paint paint;
        float life = 0;
    };

    void react(const DrawContext& context, const Cue& cue);
    void strike(const DrawContext& context, const Cue& cue);
    void wound(const DrawContext& context, const Cue& cue);
    void kill(const DrawContext& context, const Cue& cue);
    void land(const DrawContext& context, const Cue& cue);
    void fellTree(const DrawContext& context, const Cue& cue);
    void razeBuilding(const DrawContext& context, const Cue& cue);

    void add(const Particle& particle);
    /// Throws copies of a particle in all directions, at up to that speed.
    void burst(const Particle& pattern, int count, float speed);
    void shockwave(const DrawContext& context, Vec2 from, Paint paint, float radius);
    void chips(const DrawContext& context, Vec2 from, Paint paint, int count);
    void dust(const DrawContext& context, Vec2 from, Paint paint, float radius);
    void sparkle(const DrawContext& context, Vec2 from, Paint paint, int count);

    std::vector<Particle> particles_;
    std::deque<Decal> stains_; ///< Oldest first, as are the ruins.
    std::deque<Decal> ruins_;
    Random random_;
};

} // namespace stockade
