#pragma once

#include "server/host/host_environment.hpp"
#include "server/host/matches/hosted_match.hpp"
#include "shared/net/rate_limit.hpp"

#include <deque>

namespace stockade {

/// Someone whom an admin can name.
struct KnownPlayer {
    std::string identity;
    std::string name;
    std::string address; ///< Empty if it is not known.
};

/// Someone who is connected.
struct Guest {
    PeerId peer = PeerId::None;
    std::string identity; ///< Their key's fingerprint.
    IpAddress address{};
    std::string name;
    PlayerId seat = PlayerId::None; ///< None for a spectator.
    std::string role;               ///< The name of the last that they chose, which they keep in the next match.

    RateLimit requests{600, std::chrono::milliseconds(8)}; ///< Of any kind. Past it, the connection is closed.
    RateLimit orders{40, std::chrono::milliseconds(50)};
    RateLimit chat{5, std::chrono::seconds(2)};
    RateLimit pings{3, std::chrono::seconds(2)};
    RateLimit votes{2, std::chrono::seconds(15)};
    RateLimit lobbyAnswers{10, std::chrono::milliseconds(500)}; ///< Getting ready, and votes for a map.

    [[nodiscard]] bool plays() const { return seat != PlayerId::None; }
    [[nodiscard]] KnownPlayer known() const { return {identity, name, toString(address)}; }
};

/// Who is on the server: it lets them in, seats them in the match, takes them along to the next, and sees them out.
class GuestList {
public:
    GuestList(const HostEnvironment& env, ReadyMatch first);

    /// Everyone who is connected moves to the new match. Held characters stay behind with the old one.
    void moveTo(std::unique_ptr<HostedMatch> next);

    /// Lets a peer in if there is room. Otherwise it tells the peer so, and gives null.
    const Guest* admit(const PeerJoined& arrival, const Hello& hello);
    void refuse(const PeerJoined& arrival, CloseReason reason, std::string_view detail = {}) const;
    /// The connection has ended by itself. The character is held.
    void lose(PeerId peer, CloseReason reason);
    /// Ends a connection. The character is held.
    void disconnect(PeerId peer, CloseReason reason, std::string_view detail = {});
    /// Ends the connection of an identity, if it has one, and takes its character out of the match.
    void expel(const std::string& identity, CloseReason reason, std::string_view detail);
    void closeAll();

    void tell(PeerId peer, const ServerMessage& message) const;
    void tellAll(const ServerMessage& message) const;

    [[nodiscard]] HostedMatch& hosted() const { return *hosted_; }
    [[nodiscard]] const std::map<PeerId, Guest>& guests() const { return guests_; }
    /// The latest first, however they left.
    [[nodiscard]] const std::deque<KnownPlayer>& leavers() const { return leavers_; }
    /// Whether the server belongs to this player's window, and would stop without them.
    [[nodiscard]] bool isOwner(const std::string& identity) const { return identity == owner_; }
    /// These give null if there is none.
    [[nodiscard]] Guest* guest(PeerId peer);
    [[nodiscard]] const Guest* guestWith(const std::string& identity) const;
    /// Connected now.
    [[nodiscard]] int players() const { return static_cast<int>(guests_.size()) - spectators_; }
    [[nodiscard]] int spectators() const { return spectators_; }
    /// Allies take some of the seats that a match can have.
    [[nodiscard]] int playerLimit() const;

private:
    [[nodiscard]] bool hasRoom(bool spectator, const Guest* replaced) const;
    [[nodiscard]] std::string nameFor(const std::string& identity, std::string_view wanted) const;
    void bringIn(Guest& guest, bool plays);
    void announce(const std::string& text);

    const HostEnvironment& env_;
    std::unique_ptr<HostedMatch> hosted_;
    std::map<PeerId, Guest> guests_;
    int spectators_ = 0;
    TakenNames spectatorNames_;
    std::deque<KnownPlayer> leavers_;
    std::optional<std::string> owner_;
    RateLimit comingsAndGoings_{8, std::chrono::seconds(1)}; ///< Limits the notices of joins and leaves.
};

} // namespace stockade
