// A server's side of a hub.
//
// A home router lets a datagram in only from where one has lately gone out. So the server registers every few seconds,
// which keeps the way from the hub open. When the hub introduces a client, the server sends that client a datagram too,
// which opens the way for it (UDP hole punching), and accepts a relay in case that fails.
//
// The hub is believed only in datagrams that come from its address and carry our secret token or a relay's secret id.
#pragma once

#include "shared/net/address.hpp"
#include "shared/net/hub/hub_messages.hpp"
#include "shared/net/hub/hub_status.hpp"
#include "shared/net/queries/server_status.hpp"
#include "shared/os/clock.hpp"
#include "shared/os/sockets/name_lookup.hpp"

#include <unordered_map>

namespace stockade {

class HubRegistration {
public:
    static constexpr std::size_t maxRelays = 4096;

    struct Settings {
        ServerAddress hub;
        Identity identity;
        bool listed = false;
        Endpoint bound; ///< Of the server's socket.
    };

    HubRegistration(Settings settings, SendDatagram send);

    /// Registers, if that is due.
    void update(const ServerStatus& server, Instant now);
    /// Takes a datagram that may be the hub's.
    void receive(const Route& from, ByteView datagram, Instant now);
    /// Tells the hub that the server is stopping.
    void leave();

    /// The address of the client at the other end of a relay. Empty unless the hub has introduced one.
    [[nodiscard]] std::optional<Endpoint> clientBehind(const Route& relayed) const;
    /// Keeps a relay that is in use from being forgotten.
    void noteTraffic(RelayId relay, Instant now);

    [[nodiscard]] const HubStatus& status() const { return status_; }

private:
    struct RelayedClient {
        Endpoint address;
        Instant lastHeard;
    };

    /// False until the hub's name has an address.
    bool chooseHubAddress(Instant now);
    void sendRegistration(const ServerStatus& server, Instant now);
    [[nodiscard]] std::vector<Endpoint> ownAddresses() const;
    void takeIntroduction(const hub::Introduce& introduction, Instant now);
    void setProblem(std::string problem);

    Settings settings_;
    SendDatagram send_;
    hub::Token token_;
    hub::Cookie cookie_ = 0;
    HostLookup lookup_;
    std::optional<Route> hub_;
    std::optional<Endpoint> seenAs_;
    Duration roundTrip_{};

    Instant due_ = Instant::min();
    Instant sentAt_ = Instant::min();
    int unanswered_ = 0; ///< Registrations sent since the hub was last heard.
    Listing sentListing_;
    std::unordered_map<RelayId, RelayedClient> relays_;
    HubStatus status_;
};

} // namespace stockade
