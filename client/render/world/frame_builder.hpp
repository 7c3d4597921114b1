#pragma once

#include "client/render/effects/effects.hpp"
#include "client/render/frame_input.hpp"
#include "client/render/world/animation.hpp"
#include "client/render/world/structures.hpp"
#include "client/render/world/terrain.hpp"

namespace stockade {

/// Turns scenes into triangles. It makes no OpenGL call, so it runs without a display.
class FrameBuilder {
public:
    explicit FrameBuilder(const Atlas& atlas) : spriteSets_(atlas), props_{atlas}, terrain_(atlas) {}

    /// The result is valid until the next call.
    const Frame& build(const FrameInput& input);

private:
    void advanceTime(const FrameInput& input);
    void cullAndSort(const DrawContext& context);
    void addLights(const DrawContext& context);
    void paintStanding(const DrawContext& context);
    void paintInDepthOrder(const DrawContext& context, std::span<const std::uint64_t> keys);

    SpriteSets spriteSets_;
    Props props_;
    TerrainPainter terrain_;
    Lighting lighting_;
    Poses poses_;
    StructurePainter structures_;
    Effects effects_;
    Frame frame_;
    /// A sort key for each thing in view: its depth, then whether it is a unit, then its row.
    std::vector<std::uint64_t> drawOrder_;
    std::vector<std::size_t> players_; ///< The rows of the players in view, the viewer's own first.
    float clock_ = 0;
    std::optional<float> darkness_;
};

} // namespace stockade
