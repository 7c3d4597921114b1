#pragma once

#include "shared/protocol/messages.hpp"
#include "shared/world/view/departed_unit.hpp"
#include "shared/world/view/scene.hpp"

#include <memory>

namespace stockade {

class MatchMedia;

/// What has happened since the events were last taken.
struct FeedEvents {
    bool newMatch = false; ///< Also set by a rejoin or a seek. Forget what was derived from earlier scenes.
    PlayerActions own;     ///< The swings, shots and dashes that the player's input has started.
    std::vector<DepartedUnit> departed;
    std::vector<Announcement> announcements;
    std::vector<ChatLine> chat;
    std::vector<MapPing> pings;
};

/// A match to draw, live or replayed.
class Feed {
public:
    virtual ~Feed() = default;

    /// As of the last update, and good until the next. Nothing until the match has loaded.
    [[nodiscard]] virtual std::optional<Scene> scene() const = 0;
    /// The middle of what can be seen: the player's character, or where a spectator looks.
    [[nodiscard]] virtual Vec2 focus() const = 0;
    /// The names of the server and the map, the seat, and whether the overlay is allowed.
    [[nodiscard]] virtual const Welcome& welcome() const = 0;
    /// The newest AI overlay from the server. It is empty while the overlay is off.
    [[nodiscard]] virtual const AiOverlay& aiOverlay() const = 0;
    /// The lobby, and the vote for the next map. A replay has neither.
    [[nodiscard]] virtual const LobbyState& lobby() const {
        static const LobbyState none;
        return none;
    }
    /// The pictures and sounds of the match's mods; null if there are none. The pointer changes only when they do.
    [[nodiscard]] virtual std::shared_ptr<const MatchMedia> media() const { return nullptr; }
    /// The story of the match. It has not begun until the match is over, nor in a replay of version 1.
    [[nodiscard]] virtual const Chronicle& chronicle() const = 0;
    /// Events pile up until they are taken.
    [[nodiscard]] virtual FeedEvents takeEvents() = 0;
};

} // namespace stockade
