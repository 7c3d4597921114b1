#pragma once

#include "shared/net/client_transport.hpp"
#include "shared/net/server_transport.hpp"

namespace stockade {

/// What happens to each datagram, in each direction.
struct LinkConditions {
    Duration delay{};
    Duration jitter{};    ///< Plus or minus, so it reorders.
    float loss = 0;       ///< A share. At 1 the link is out, and connections over it are Lost after silenceLimit.
    float duplicates = 0; ///< A share. As with the real transport, the earlier copy is the one that arrives.
    std::size_t payloadBudget = maxUnreliableBytes;
    int kbitPerSecond = 0;                    ///< Counting the headers of IPv4 and UDP. 0 is no limit.
    Duration queue = std::chrono::seconds(5); ///< A datagram that would wait longer for that rate is dropped.
    bool policed = false; ///< Datagrams are dropped as if they queued, but the others are not delayed.
};

/// The longest that a datagram has waited for the link's rate, in each direction.
struct QueueWaits {
    Duration up{};
    Duration down{};
};

/// A server and its clients in one process, on the time that is passed in, with the real transport's promises and
/// limits. A lost reliable message is sent again a round trip later, and holds up its channel meanwhile.
class SimulatedNetwork {
public:
    explicit SimulatedNetwork(LinkConditions conditions = {}, std::uint64_t seed = 1);

    /// The server's end. Its wait() and linger() return at once. A second call is a restart: old connections die.
    [[nodiscard]] std::unique_ptr<ServerTransport> listen();
    /// For a client with the identity simulatedIdentity(`player`).
    [[nodiscard]] Dialer dialer(int player, IpAddress from = IpAddress::Loopback);

    void setConditions(const LinkConditions& conditions);
    /// For one player, whatever the others have.
    void setConditions(int player, const LinkConditions& conditions);
    /// Of all connections, since the last call.
    QueueWaits takeLongestWaits();
    /// What the server last published.
    [[nodiscard]] const ServerStatus& status() const;

    struct Medium;

private:
    std::shared_ptr<Medium> medium_;
};

[[nodiscard]] std::string simulatedIdentity(int player);

} // namespace stockade
