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

    /// In world pixels, shake included.
    [[nodiscard]] Box view() const;
    /// Screen pixels to a world pixel.
    [[nodiscard]] float scale() const;
    [[nodiscard]] Vec2 toScreen(Vec2 world) const { return (world - view().min) * scale(); }
    [[nodiscard]] Vec2 toWorld(Vec2 screen) const { return view().min + screen / scale(); }

private:
    Vec2 screen_ = viewSize;
    Vec2 centre_;
    float zoom_ = 1;
    bool shakes_ = true;
    float shake_ = 0;      ///< 0 to 1, dying away.
    float shakeClock_ = 0; ///< Seconds since it was last still.
};

} // namespace stockade
