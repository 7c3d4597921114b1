#pragma once

#include "shared/net/paths/route_finder.hpp"
#include "shared/net/queries/query.hpp"
#include "shared/net/queries/status_query.hpp"

namespace stockade {

/// Asks one server for its status again and again, on all of its routes.
class ServerWatch {
public:
    ServerWatch(const ServerAddress& server, Duration interval, const SendDatagram& send, RouteFinder::Relay relay);

    void update(Instant now);
    /// Takes a datagram that may be for it.
    void receive(const Route& from, ByteView datagram, Instant now);

    [[nodiscard]] const ServerAddress& address() const { return address_; }
    /// The latest answer, unless it is a few seconds old. Without a relay, the hub's listing stands in for one.
    [[nodiscard]] const FoundServer* latest() const { return latest_ ? &*latest_ : nullptr; }
    [[nodiscard]] RouteFinder& finder() { return finder_; }

private:
    void query(Instant now) const;

    ServerAddress address_;
    SendDatagram send_;
    RouteFinder::Relay relay_;
    RouteFinder finder_;
    QueryScheduler queries_;
    std::optional<std::uint64_t> answeredToken_;
    Instant answeredAt_ = Instant::min();
    Instant heardAt_ = Instant::min(); ///< From the server, or from its hub.
    std::optional<FoundServer> latest_;
};

/// An answer is shown for so long.
inline constexpr std::chrono::milliseconds forgetServerAfter{3500};

/// A server as its hub describes it. `roundTrip` is that to the hub.
[[nodiscard]] FoundServer listedServer(const ServerAddress& invite, const Listing& listing, Duration roundTrip);

} // namespace stockade
