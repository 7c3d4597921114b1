#pragma once

#include "client/app/match/session.hpp"
#include "client/app/window/devices.hpp"
#include "client/cues/cue_watcher.hpp"
#include "client/render/camera.hpp"
#include "client/render/world_renderer.hpp"
#include "client/ui/play/match_screen.hpp"

namespace stockade {

/// Puts a session's match on screen: the world, its sounds, and the interface over it.
class MatchPresenter {
public:
    /// The session must have a feed.
    MatchPresenter(Session& session, ui::MenuContext& context, const Art& art, Audio& audio);

    [[nodiscard]] ui::MatchScreen& screen() { return screen_; }
    /// False while the next match is loading.
    [[nodiscard]] bool showing() const { return screen_.view().scene.has_value(); }

    /// Before the session's update: passes on the player's wishes, and gives their character's input.
    [[nodiscard]] PlayerInput playerInput(const DeviceInput& devices);
    /// After it. `window` is its size in pixels.
    void refresh(Vec2 window, float seconds, ui::Feedback& feedback);
    void drawWorld(sf::RenderTarget& target, float seconds);
    void drawInterface(ui::Canvas& canvas, const DeviceInput& devices, ui::Feedback& feedback);

private:
    Session& session_;
    ui::MenuContext& context_;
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
