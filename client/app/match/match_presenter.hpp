#pragma once

#include "client/app/window/devices.hpp"
#include "client/app/match/session.hpp"
#include "client/cues/cue_watcher.hpp"
#include "client/render/camera.hpp"
#include "client/render/world_renderer.hpp"
#include "client/ui/play/match_screen.hpp"

namespace stockade {

/// Puts a session's match on screen: the world, its sounds, and the interface over it.
class MatchStage {
public:
    /// The session must have a feed.
    MatchStage(Session& session, ui::Lobby& lobby, const Art& art, Audio& audio);

    [[nodiscard]] ui::MatchScreen& screen() { return screen_; }
    /// False while the next match is loading.
    [[nodiscard]] bool showing() const { return screen_.view().scene.has_value(); }

    /// Before the session's update: passes on the player's wishes, and gives their character's input.
    [[nodiscard]] PlayerInput steer(const Doings& doings);
    /// After it. `window` is its size in pixels.
    void refresh(Vec2 window, float seconds, ui::Feedback& feedback);
    void drawWorld(sf::RenderTarget& target, float seconds);
    void drawInterface(ui::Canvas& canvas, const Doings& doings, ui::Feedback& feedback);

private:
    Session& session_;
    ui::Lobby& lobby_;
    const Preferences& preferences_;
    const Art& art_;
    Audio& audio_;
    ui::MatchScreen screen_;
    Camera camera_;
    std::optional<WorldRenderer> renderer_; ///< None until a match's first scene.
    CueWatcher watcher_;
    std::span<const Cue> cues_;
    bool awaitingRestart_ = false;
};

} // namespace stockade
