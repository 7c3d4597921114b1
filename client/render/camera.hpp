#pragma once

#include "client/cues/cue.hpp"
#include "shared/world/rules.hpp"

#include <span>

namespace stockade {

/// Which part of the world the window shows: about `viewSize` of it, whatever the resolution.
class Camera {
public:
    /// The window's size in pixels.
    void resize(Vec2 screen) { screen_ = screen; }
    /// From 1, the whole view, to 2.
    void setZoom(float zoom);
    void allowShake(bool allowed) { shakes_ = allowed; }

    void jumpTo(Vec2 centre) { centre_ = centre; }
    /// Call it once a frame. It eases toward the target, or jumps if that is far, and stays over the map.
    void follow(Vec2 target, Box map, float seconds);
    /// Shakes for the heavy blows among the cues, and for the viewer's own wounds.
    void shakeFor(std::span<const Cue> cues, const Rules& rules);

    /// The part of the world on screen, in world pixels, with any shake.
    [[nodiscard]] Box view() const;
    /// Screen pixels to a world pixel.
    [[nodiscard]] float scale() const;

private:
    Vec2 screen_ = viewSize;
    Vec2 centre_;
    float zoom_ = 1;
    bool shakes_ = true;
    float shake_ = 0;      ///< The shake's strength, which decays from 1 to 0.
    float shakeClock_ = 0; ///< Seconds since the shake began.
};

} // namespace stockade
