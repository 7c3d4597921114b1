#pragma once

#include "server/hub/hub.hpp"
#include "shared/net/hub/hub_list.hpp"
#include "shared/net/hub/hub_registration.hpp"
#include "shared/net/paths/route_finder.hpp"

#include <deque>
#include <list>

namespace stockade {

[[nodiscard]] Endpoint endpointAt(std::string_view ip, std::uint16_t port = 7777);

/// A hub and its servers and clients, on a network in memory with no delay, and on injected time.
class HubSim {
public:
    struct Datagram {
        Endpoint from;
        Endpoint to;
        RelayId relay{};
        Bytes bytes;
    };

    /// A machine, with whichever roles it has been given.
    struct Node {
        Endpoint address;
        std::vector<Datagram> inbox;
        Identity identity = Identity::generate();
        ServerStatus status{.name = "Mill", .map = "greenvale", .mode = "survival", .maxPlayers = 16};
        std::optional<HubRegistration> server;
        std::optional<RouteFinder> finder;
        std::optional<HubList> list;

        /// The relay that the hub has offered this client.
        [[nodiscard]] RelayId relay() const;
        [[nodiscard]] std::vector<Bytes> relayed() const;
    };

    explicit HubSim(const HubLimits& limits = {});
    HubSim(const HubSim&) = delete;
    HubSim& operator=(const HubSim&) = delete;

    Node& addNode(Endpoint address);
    /// These three have said all that they can by the time they return.
    Node& addServer(Endpoint address, bool listed = false, IpAddress own = IpAddress::v4(0xC0A80102));
    Node& addClient(Endpoint address, const Node& server);
    Node& addListReader(Endpoint address);

    /// Sends to the hub, and delivers all that follows from it.
    void send(const Node& from, ByteView bytes, RelayId relay = RelayId::None);
    /// Hands a node a datagram that seems to be the hub's.
    void forge(const Node& to, ByteView bytes);
    [[nodiscard]] hub::Cookie cookieOf(Node& node);
    void run(Duration time);
    void restartHub();

    const Endpoint hubEndpoint = endpointAt("198.51.100.1", defaultHubPort);
    const ServerAddress hubAddress{"198.51.100.1", defaultHubPort};
    Instant now{std::chrono::hours(1)};
    std::optional<Hub> hub;
    std::vector<Datagram> sentByHub;

private:
    [[nodiscard]] SendDatagram senderAt(const Endpoint& address);
    void deliver();

    HubLimits limits_;
    std::list<Node> nodes_;
    std::deque<Datagram> inFlight_;
};

} // namespace stockade
