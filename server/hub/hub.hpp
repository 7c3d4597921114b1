// The hub: a rendezvous server and a relay.
//
// Two machines behind home routers cannot reach each other, but both can reach a hub. It tells each the address at
// which it sees the other, so that they can punch through, and forwards their datagrams if they cannot. Play is sealed
// from end to end, so the hub can neither read nor alter it.
//
// Anyone may send a hub anything, with any source address. So it keeps nothing for an address until a cookie has proved
// it, sends such an address no more bytes than it got, and relays only between two ends that have both asked.
#pragma once

#include "server/hub/hub_figures.hpp"
#include "server/hub/relay_table.hpp"
#include "server/hub/server_registry.hpp"
#include "shared/net/secure/cookies.hpp"

namespace stockade {

/// For proven addresses. These let hundreds of players join at once from one address.
inline constexpr RateLimit hubRequestsPerAddress(1024, std::chrono::milliseconds(2));
inline constexpr RateLimit hubRequestsInAll(8192, std::chrono::microseconds(50));
/// Only a new server, or one at a new address, costs a signature check.
inline constexpr RateLimit hubSignatureChecks(512, std::chrono::microseconds(250));

/// It has no socket or clock of its own.
class Hub {
public:
    Hub(const HubLimits& limits, SendDatagram send);

    void receive(const Route& from, ByteView datagram, Instant now);
    /// Forgets servers and relays that have fallen silent. Call it at least once a second.
    void removeExpired(Instant now);

    [[nodiscard]] HubFigures figures() const;

private:
    struct Request {
        Route from;
        hub::Token token = 0;
        std::size_t bytes = 0;
        Instant now;
    };

    void take(const Request& request, const hub::Register& message);
    void take(const Request& request, const hub::Unregister& message);
    void take(const Request& request, const hub::Accept& message);
    void take(const Request& request, const hub::Find& message);
    void take(const Request& request, const hub::List& message);
    void take(const Request& request, const hub::Refused& message);
    /// The rest are what a hub sends, not what it is sent.
    void take(const Request& /*request*/, const auto& /*message*/) { ++figures_.malformed; }
    void forward(const Route& from, ByteView payload, Instant now);

    /// Whether the sender has proved its address, and is within its rate. One that has not is sent a cookie.
    [[nodiscard]] bool admit(const Request& request, hub::Cookie cookie);
    [[nodiscard]] bool withinRate(bool within);
    /// The registered server that sent the request, if it is the one with that code.
    [[nodiscard]] const RegisteredServer* senderOf(const Request& request, InviteCode code) const;
    [[nodiscard]] hub::Cookie cookieFor(const Request& request) const;
    void reply(const Request& request, hub::Body body) const;
    /// Sends nothing if the reply is longer than the request.
    void replyToUnproven(const Request& request, hub::Body body) const;

    SendDatagram send_;
    Cookies cookies_;
    KeyedHash relayIds_;
    RateLimitsByAddress requestsByAddress_{hubRequestsPerAddress};
    RateLimit requests_ = hubRequestsInAll;
    RateLimit signatureChecks_ = hubSignatureChecks;
    RateLimit bytes_;
    ServerRegistry servers_;
    RelayTable relays_;
    HubFigures figures_;
};

} // namespace stockade
