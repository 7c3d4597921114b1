#pragma once

#include "server/host/sessions/guest_list.hpp"
#include "server/host/sessions/kick_ballot.hpp"

namespace stockade {

/// Carries out what guests ask for, within their rates: chat, map pings, votes, getting ready and orders.
class Requests {
public:
    /// How long one who is voted out stays out.
    static constexpr std::chrono::minutes votedOutFor{10};

    /// `ban` is called with the outcome of a vote that has passed.
    Requests(const HostEnvironment& env, GuestList& guestList, std::function<void(const AccessEntry&)> ban,
             std::function<bool()> paused);

    /// A packet that is malformed, or one too many, costs its sender the connection.
    void receive(const PeerMessage& message);

private:
    void handle(Guest& guest, const Say& say);
    void handle(Guest& guest, const MapPingRequest& point);
    void handle(Guest& guest, const KickVote& vote);
    void handle(Guest& guest, const Order& order);
    void handle(Guest& guest, const LobbyReady& answer);
    void handle(Guest& guest, const MapVote& vote);
    /// MatchClients::receive() keeps these to itself.
    void handle(Guest& /*guest*/, const Hello& /*hello*/) {}
    void handle(Guest& /*guest*/, const AiOverlayRequest& /*request*/) {}
    void handle(Guest& /*guest*/, const MediaRequest& /*request*/) {}
    void decline(const Guest& guest, std::string why) const;

    const HostEnvironment& env_;
    GuestList& guestList_;
    std::function<void(const AccessEntry&)> ban_;
    std::function<bool()> paused_;
    KickBallot ballot_;
    // Each of these is sent to every guest, so a crowd needs a limit as a whole.
    RateLimit allChat_{40, std::chrono::milliseconds(100)};
    RateLimit allPings_{20, std::chrono::milliseconds(200)};
};

} // namespace stockade
