#pragma once

#include "shared/net/datagrams/sealed_peer.hpp"
#include "shared/net/datagrams/udp_client.hpp"
#include "shared/net/datagrams/udp_server.hpp"
#include "shared/net/enet/enet_host.hpp"
#include "shared/net/paths/path_monitor.hpp"
#include "shared/net/queries/query.hpp"
#include "shared/net/secure/credentials.hpp"
#include "shared/net/secure/handshake.hpp"

#include <list>

namespace stockade {

[[nodiscard]] Bytes bytesOf(std::string_view text);

/// False if no attempt succeeds in a time that is ample on a loaded machine.
[[nodiscard]] bool keepTrying(const std::function<bool()>& attempt);

/// A plain UDP socket on loopback that keeps what it gets.
struct PlainSocket {
    struct Datagram {
        Endpoint from;
        Bytes bytes;
    };

    explicit PlainSocket(IpAddress ip = IpAddress::Loopback);
    [[nodiscard]] std::vector<Datagram> receive();

    std::vector<Datagram> inbox;
    EnetHost host;
};

/// Stands between one client and the server.
struct Relay {
    enum class Way { Up, Down };

    void forward(Endpoint server, Instant now);

    /// May change a datagram, and gives the delay of each copy to deliver.
    std::function<std::vector<Duration>(Way, Bytes&)> fate = [](Way, Bytes&) { return std::vector{Duration{}}; };
    std::vector<Bytes> up;
    std::vector<Bytes> down;
    PlainSocket front;
    std::unique_ptr<PlainSocket> back = std::make_unique<PlainSocket>();
    Endpoint client;
    Identity player = Identity::generate(); ///< Of the client that joins through it.

private:
    struct Held {
        Instant due;
        Way way;
        Bytes bytes;
    };
    std::list<Held> held_;
};

struct TestClient {
    std::unique_ptr<ClientTransport> link;
    std::vector<ReceivedMessage> received;

    [[nodiscard]] bool connected() const { return link->progress() == LinkProgress::Connected; }
    [[nodiscard]] bool closed() const { return link->progress() == LinkProgress::Closed; }
};

/// One end of a connection, put together step by step, to do what the real ones never would.
struct HandmadeEnd {
    explicit HandmadeEnd(IpAddress ip = IpAddress::Loopback);

    EnetHost host;
    std::optional<QueryAnswer> answer;
    std::optional<std::pair<Endpoint, std::uint64_t>> query; ///< Who asked last, and with which token.
    std::optional<SealedPeer> link;
    std::optional<PathMonitor> path; ///< It answers probes, and sends none.
    Agreement agreement;
    std::vector<Bytes> payloads; ///< As they arrived, unopened.

    [[nodiscard]] ENetPeer& peer() const { return host.peers().front(); }
    void turn(Instant now);
    void sendUnsealed(Channel channel, ByteView bytes) const;
    /// As a new player.
    void sendProof(std::string_view password = {});
};

/// A real server and its clients in one thread. ENet runs on the real clock; our own timers also feel `skipped`.
class Loopback {
public:
    explicit Loopback(const std::string& password = {}, int maxPeers = 16);

    [[nodiscard]] Instant now() const { return frozen.value_or(Instant::clock::now()) + skipped; }
    [[nodiscard]] DialSettings settings() const;
    TestClient& dial(const Dialer& dialer, std::string_view hello = "hello");
    /// These two wait until it is connected or closed.
    TestClient& join(const DialSettings& settings);
    TestClient& joinThrough(Relay& through, std::string_view password = {});

    /// Has a cookie.
    HandmadeEnd& askByHand(IpAddress from = IpAddress::Loopback);
    /// Has an ENet connection.
    HandmadeEnd& connectByHand(enet_uint32 mtu = maxDatagramBytes);
    /// Has keys, and has proved nothing.
    HandmadeEnd& agreeByHand(enet_uint32 mtu = maxDatagramBytes);
    HandmadeEnd& joinByHand(enet_uint32 mtu = maxDatagramBytes);

    void turn();
    /// Turns until the condition is met. False if it never is.
    [[nodiscard]] bool until(const std::function<bool()>& condition);
    /// Lets what is on its way arrive, and then moves our timers on at a stroke.
    void skip(Duration time);

    template <class Event>
    [[nodiscard]] std::vector<Event> seen() const {
        std::vector<Event> found;
        for (const PeerEvent& event : events) {
            if (const auto* each = std::get_if<Event>(&event)) found.push_back(*each);
        }
        return found;
    }
    [[nodiscard]] PeerId lastPeer() const { return seen<PeerJoined>().back().peer; }

    Identity identity = Identity::generate();
    std::unique_ptr<ServerTransport> server;
    std::vector<PeerEvent> events;
    std::list<TestClient> clients;
    std::list<HandmadeEnd> handmade;
    std::list<HandmadeEnd> silenced; ///< These get no turn.
    Relay* relay = nullptr;
    Duration skipped{};
    std::optional<Instant> frozen; ///< If set, our timers feel nothing but `skipped`.
};

} // namespace stockade
