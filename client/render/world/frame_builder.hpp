#pragma once

#include "client/render/effects/effects.hpp"
#include "client/render/frame_input.hpp"
#include "client/render/world/terrain.hpp"
#include "client/render/world/animation.hpp"
#include "client/render/world/structures.hpp"

namespace stockade {

/// Turns scenes into triangles. It makes no OpenGL call, so it runs without a display.
class Composer {
public:
    explicit Composer(const Atlas& atlas) : wardrobe_(atlas), props_{atlas}, ground_(atlas) {}

    /// The frame is good until the next call.
    const Frame& compose(const FrameInput& input);

private:
    void advanceTime(const FrameInput& input);
    void gather(const Easel& easel);
    void kindleLights(const Easel& easel);
    void paintStanding(const Easel& easel);

    Wardrobe wardrobe_;
    Props props_;
    Ground ground_;
    Lighting lighting_;
    Poses poses_;
    StructurePainter structures_;
    Effects effects_;
    Frame frame_;
    std::vector<std::uint64_t> standing_; ///< What is in view: its depth, then whether it is a unit, then its row.
    std::vector<std::size_t> players_;    ///< The rows of those in view, the viewer's own first.
    float clock_ = 0;
    std::optional<float> darkness_;
};

} // namespace stockade
