#pragma once

#include "client/cues/cue.hpp"
#include "shared/world/view/ai_overlay.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade {

/// A building that the player is about to place.
struct BuildGhost {
    KindId kind{};
    Tile corner;
    bool allowed = true;
};

/// A place that a player has pointed at.
struct PingMark {
    static constexpr float lifetime = 4; ///< Seconds.

    Vec2 position;
    PlayerId player = PlayerId::None;
    float age = 0;
};

/// Which parts of the AI overlay are on.
struct Overlay {
    const AiOverlay* aiOverlay = nullptr; ///< The server's latest. All parts but `graph` need it.
    bool minds = false;
    bool paths = false;
    bool graph = false;
    bool flow = false;
};

/// All that one picture of the world is made from.
struct FrameInput {
    const Scene& scene;
    Box view;                  ///< From Camera::view.
    float seconds = 0;         ///< Since the last frame; 0 while the game is paused.
    std::span<const Cue> cues; ///< From CueWatcher::watch.
    std::optional<BuildGhost> ghost;
    std::span<const PingMark> pings;
    Overlay overlay;
    float scale = 1; ///< Screen pixels to a world pixel. WorldRenderer takes it from its target.
};

} // namespace stockade
