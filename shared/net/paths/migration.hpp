// Connection migration: a connection outlives its route, as in QUIC (RFC 9000, section 9).
//
// A router gives the client a new port, or it goes from Wi-Fi to mobile, or a direct route opens beside a relay. The
// server sends a small challenge to any route on which the client's traffic appears. The client answers on the route
// that it wants, and the server moves there.
//
// The server moves only on a response that authenticates, is newer than any frame seen, and echoes the cookie of its
// own route. So nobody else can move a connection, and a client cannot point it at an address that is not its own.
#pragma once

#include "shared/net/paths/path_frames.hpp"
#include "shared/net/paths/route_finder.hpp"
#include "shared/net/secure/cookies.hpp"

namespace stockade {

/// The server's part, for one connection.
class RouteValidator {
public:
    /// A challenge for the route on which so many bytes have come, unless that would send too much to an address that
    /// may be forged.
    [[nodiscard]] std::optional<path::Challenge> challengeStray(const Route& route, std::size_t bytes, Instant now);
    /// The same, for a Ping. Those authenticate, so forged traffic cannot use up their share.
    [[nodiscard]] std::optional<path::Challenge> challengePing(const Route& route, Instant now);
    [[nodiscard]] bool proves(const PathCipher::Opened& opened, const Route& route, Instant now) const;
    /// Whether to tell the client that it is unheard. A route may fail in one direction alone.
    [[nodiscard]] bool complaintDue(Instant lastHeard, Instant now);

private:
    [[nodiscard]] path::Challenge challengeFor(const Route& route, Instant now) const;

    Cookies cookies_;
    RateLimit complaints_{1, std::chrono::milliseconds(250)};
    RateLimit strays_{4, std::chrono::milliseconds(40)};
    RateLimit pings_{2 * RouteFinder::maxRoutes, std::chrono::milliseconds(10)};
};

/// The client's part: it looks for another route while its own is silent or is a relay.
class RouteSelector {
public:
    RouteSelector(const Route& first, Instant now);

    [[nodiscard]] const Route& current() const { return current_; }
    void noteHeard(const Route& from, Instant now);
    /// The server does not hear us. The route counts as silent until a ping on it is answered.
    void noteUnheard(Instant now);

    /// Whether it is time to ask the hub again, and to ping routesToPing().
    [[nodiscard]] bool searchDue(Instant now);
    [[nodiscard]] std::vector<Route> routesToPing(const RouteFinder& finder, Instant now) const;
    /// A challenge has come on that route. True if it is the one to use from now on.
    [[nodiscard]] bool choose(const Route& challenged, const RouteFinder& finder, Instant now);

private:
    [[nodiscard]] Duration silenceAt(Instant now) const;

    Route current_;
    Instant lastHeard_;
    std::optional<Instant> unheardSince_;
    Instant lastSearch_;
    Duration upgradeInterval_{}; ///< Between searches for a direct route. It grows while they fail.
};

} // namespace stockade
