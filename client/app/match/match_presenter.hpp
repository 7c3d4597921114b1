#pragma once

#include "client/app/match/session.hpp"
#include "client/app/window/devices.hpp"
#include "client/cues/cue_watcher.hpp"
#include "client/render/camera.hpp"
#include "client/render/world_renderer.hpp"
#include "client/ui/play/match_screen.hpp"

namespace stockade {

/// Shows a session's match: holds its screen, its camera and its renderer. Game::frame calls each step in turn.
class MatchPresenter {
public:
    /// The session must have a feed.
    MatchPresenter(Session& session, ui::MenuContext& context, const Art& art);

    [[nodiscard]] ui::MatchScreen& screen() { return screen_; }
    /// Reads the scene and the events that the session's last update left.
    void takeScene(float seconds, ui::Feedback& feedback);
    /// False while the next match is loading. The functions below need it to be true.
    [[nodiscard]] bool hasScene() const { return screen_.view().scene.has_value(); }
    [[nodiscard]] const Scene& scene() const;

    /// Gives the character's input. Also tells the session whether to pause, and what the player wants to see.
    [[nodiscard]] PlayerInput playerInput(const DeviceInput& devices);
    /// Call it once for each scene. The cues are valid until the next call.
    [[nodiscard]] std::span<const Cue> findCues();
    /// Moves the camera and draws. `size` is the target's, in pixels.
    void drawWorld(sf::RenderTarget& target, Vec2 size, std::span<const Cue> cues, float seconds);
    void drawInterface(ui::Canvas& canvas, const ui::InputEvent& endOfFrame, ui::Feedback& feedback);
    [[nodiscard]] Vec2 viewCentre() const { return camera_.view().centre(); }

private:
    void moveCamera(Vec2 size, std::span<const Cue> cues, float seconds);

    Session& session_;
    ui::MenuContext& context_;
    const Art& art_;
    ui::MatchScreen screen_;
    Camera camera_;
    std::optional<WorldRenderer> renderer_; ///< Made anew for each match's first scene.
    CueWatcher watcher_;
    std::vector<DepartedUnit> departed_; ///< The units that left between the previous scene and this one.
    bool awaitingRestart_ = false;
};

} // namespace stockade
