#pragma once

#include "client/app/menu/diorama.hpp"
#include "client/cues/cue_watcher.hpp"
#include "client/render/world_renderer.hpp"

namespace stockade {

/// Draws the diorama behind the menus, with the renderer that matches use.
class Backdrop {
public:
    explicit Backdrop(const Art& art) : renderer_(art) {}

    /// `window` is the target's size in pixels.
    void draw(sf::RenderTarget& target, Vec2 window, float seconds);

private:
    Diorama diorama_;
    CueWatcher watcher_;
    WorldRenderer renderer_;
};

} // namespace stockade
