#pragma once

#include "client/profile/profile.hpp"
#include "client/ui/hud/host_records.hpp"
#include "client/ui/hud/invitation.hpp"
#include "client/ui/hud/notifications.hpp"
#include "client/ui/widgets/gui.hpp"
#include "shared/world/view/scene.hpp"

#include <functional>

namespace stockade::ui {

/// Converts between a box of the world and the box of the canvas that shows it.
struct MapProjection {
    Box world;
    Box area;

    [[nodiscard]] float scale() const { return (area.max.x - area.min.x) / (world.max.x - world.min.x); }
    [[nodiscard]] Vec2 toScreen(Vec2 point) const { return area.min + (point - world.min) * scale(); }
    [[nodiscard]] Vec2 toWorld(Vec2 point) const { return world.min + (point - area.min) / scale(); }
};

/// All that the HUD and a match's pages know of it, refreshed each frame. They are shown only while it has a scene.
struct MatchView {
    const Profile& profile;
    std::function<void(const ClientMessage&)> send;
    std::function<void(Vec2)> point; ///< A player pings the place, and a spectator goes to look at it.
    std::function<void()> playAgain; ///< Starts the next match now. Empty on another's server.

    std::optional<Scene> scene;
    MapOverview overview;
    Box world; ///< The part of the world that is on screen.
    Notifications notifications;
    std::string serverName;
    std::string mapName;
    std::optional<Invitation> invitation;
    bool live = true;   ///< Not a replay.
    bool alone = false; ///< Nobody else can join, so the match can pause.
    bool gamepad = false;
    bool overlayAllowed = false;
    float clock = 0; ///< The animation clock, in seconds.

    LobbyState lobby;
    std::string joinedBy;     ///< The address or invite of another's server.
    bool mayPickRole = false; ///< Now.
    bool roleOffered = false; ///< The player has just come in with a role that they did not choose.
    /// Only a window that hosts has these: a way to give its server an admin's commands, and the answers.
    std::function<void(const std::vector<std::string>&)> command;
    const HostRecords* hostRecords = nullptr;

    /// The player's own roster entry, or null for a spectator.
    [[nodiscard]] const RosterEntry* self() const;
    /// Whether maps show that player's position. A rival's is hidden.
    [[nodiscard]] bool showsOnMap(const RosterEntry& player) const;
    /// Null if it has fallen, or the map has none.
    [[nodiscard]] const StructureSighting* townCentre() const;
    /// Whether there are villagers' trades to assign, and a bell.
    [[nodiscard]] bool hasVillagers() const {
        return scene->standing.features.building && !scene->standing.trades.empty();
    }
    /// Whether a stalker holds that player down. It is known only of those in view.
    [[nodiscard]] bool isPinned(PlayerId player) const;
    [[nodiscard]] std::string_view keyFor(Action action) const;
    /// A prompt such as "{B} Build", for drawPrompt().
    [[nodiscard]] std::string prompt(Action action, std::string_view text) const;
    /// The movement keys as a prompt, such as "{W}{A}{S}{D}".
    [[nodiscard]] std::string steeringKeys() const;
    [[nodiscard]] bool pressed(const Gui& gui, Action action) const;
    /// From 0 to 1 and back, about once a second.
    [[nodiscard]] float pulse() const { return 0.5F + 0.5F * std::sin(clock * 6); }
};

} // namespace stockade::ui
