#pragma once

#include "client/cues/cue.hpp"
#include "client/render/effects/particles.hpp"
#include "client/render/world/draw_context.hpp"
#include "shared/math/random.hpp"

#include <deque>

namespace stockade {

/// Turns cues into particles (sparks, dust, falling bodies) and decals (stains, stumps, rubble).
class Effects {
public:
    static constexpr std::size_t maxStains = 250;
    static constexpr std::size_t maxRuins = 2000;

    void update(const DrawContext& context, std::span<const Cue> cues, float seconds);
    void light(Lighting& lighting) const { particles_.light(lighting); }
    void paint(const DrawContext& context) const;

private:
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
    void bless(const DrawContext& context, const Cue& cue);
    void plunge(const DrawContext& context, const Cue& cue);
    void deliver(const DrawContext& context, const Cue& cue);
    void batter(const DrawContext& context, const Cue& cue);
    void improve(const DrawContext& context, const Cue& cue);
    void fellTree(const DrawContext& context, const Cue& cue);
    void razeBuilding(const DrawContext& context, const Cue& cue);

    void shockwave(const DrawContext& context, Vec2 from, Paint paint, float radius);
    void springUp(const Sprite& sprite, Vec2 centre, float radius);
    void chips(const DrawContext& context, Vec2 from, Paint paint, int count);
    void dust(const DrawContext& context, Vec2 from, Paint paint, float radius);
    void sparkle(const DrawContext& context, Vec2 from, Paint paint, int count);

    ParticleSystem particles_;
    std::deque<Decal> stains_; ///< Oldest first, as are the ruins.
    std::deque<Decal> ruins_;
    Random random_;
};

} // namespace stockade
