#pragma once

#include "client/render/frame_input.hpp"
#include "client/render/sprites/art.hpp"

#include <memory>

namespace stockade {

/// Draws the world. It remembers what lingers, such as sparks and stumps, so make a new one for each map.
class WorldRenderer {
public:
    explicit WorldRenderer(const Art& art);
    ~WorldRenderer();

    /// Fills the whole target, and leaves the target's view as it was.
    void draw(sf::RenderTarget& target, FrameInput input);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace stockade
