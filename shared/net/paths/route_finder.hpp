// Finding the routes to a server.
//
// An address gives a route for each IP address of its name. An invite gives more, by asking its hub: the server's own
// addresses, the address that its router shows the world, and a relay. Each request makes the server send a datagram
// towards us, which opens its router to ours (UDP hole punching). Nobody can tell beforehand which route will work, so
// the caller tries all of them at once, as ICE does (RFC 8445).
#pragma once

#include "shared/net/address.hpp"
#include "shared/net/closing.hpp"
#include "shared/net/hub/hub_messages.hpp"
#include "shared/os/clock.hpp"
#include "shared/os/sockets/name_lookup.hpp"

namespace stockade {

class RouteFinder {
public:
    static constexpr std::size_t maxRoutes = 24;
    enum class Relay { Wanted, NotWanted };

    /// What a hub has said of the server.
    struct HubReport {
        Listing listing;
        Duration roundTrip{}; ///< To the hub.
        Instant when;
    };

    RouteFinder(ServerAddress server, SendDatagram send, Relay relay = Relay::Wanted);

    /// False until the resolver has answered. Call it before anything else.
    [[nodiscard]] bool lookedUp();
    /// Asks the hub for an introduction. It does nothing for an address that is no invite.
    void askHub(Instant now);
    /// Takes a datagram that may be the hub's. True if a route has come or opened, and is worth trying at once.
    bool receive(const Route& from, ByteView datagram, Instant now);

    /// The direct ones first.
    [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }
    [[nodiscard]] bool knows(const Route& route) const;
    /// For a route on which the server has answered.
    void add(const Route& route);
    /// Whether a server with this key can be the one that is sought. An invite's private addresses may lead to another.
    [[nodiscard]] bool matches(const PublicKey& key) const;
    [[nodiscard]] const std::optional<HubReport>& hubReport() const { return report_; }

    /// Why there is no point in going on: the name has no address, or the hub has refused.
    [[nodiscard]] const std::optional<LinkFailure>& failure() const { return failure_; }
    /// What has been tried and what to do, for when no route has answered in time.
    [[nodiscard]] LinkFailure timeoutFailure() const;

private:
    /// Each of a hub's addresses is asked, since each shows the server one of ours.
    struct HubAddress {
        Endpoint endpoint;
        hub::Cookie cookie = 0;
        RelayId relay{};
        Instant askedAt;
    };

    void ask(HubAddress& address, Instant now);
    void takeFound(HubAddress& address, const hub::Found& found, Instant now);

    ServerAddress server_;
    SendDatagram send_;
    Relay relay_;
    HostLookup lookup_;
    bool lookedUp_ = false;
    hub::Token token_;
    std::vector<HubAddress> hub_;
    std::vector<Route> routes_;
    int routesAdded_ = 0;
    std::optional<HubReport> report_;
    std::optional<LinkFailure> failure_;
};

} // namespace stockade
