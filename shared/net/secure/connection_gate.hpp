#pragma once

#include "shared/net/address.hpp"
#include "shared/net/closing.hpp"
#include "shared/net/rate_limit.hpp"

#include <array>
#include <map>
#include <vector>

namespace stockade {

/// Connections that are not, or no longer, admitted.
inline constexpr int maxPending = 256;
inline constexpr int maxPendingPerAddress = 64;

/// A thousand players who join at once from one address stay under these. A flood then costs the game little.
inline constexpr RateLimit queriesPerAddress(1024, std::chrono::microseconds(500));
inline constexpr RateLimit queriesInAll(2048, std::chrono::microseconds(200));
inline constexpr RateLimit connectsPerAddress(maxPendingPerAddress, std::chrono::milliseconds(4));
inline constexpr RateLimit wrongPasswordsPerAddress(10, std::chrono::seconds(6));

/// Decides who may start and finish a handshake. It keeps nothing about an address until that has shown, with a
/// cookie, that it is real.
class ConnectionGate {
public:
    ConnectionGate();

    /// Counts a query, unless too many have come from its address, or in all.
    [[nodiscard]] bool takeQuery(IpAddress from, Instant now);

    /// Good for 30 to 60 seconds.
    [[nodiscard]] std::uint32_t cookieFor(Endpoint asker, Instant now) const;
    [[nodiscard]] bool isValid(std::uint32_t cookie, Endpoint from, Instant now) const;

    /// Counts a connect, unless its address has made too many. Each costs the server a signature.
    [[nodiscard]] bool takeConnect(IpAddress from, Instant now);
    /// Why a client is refused, if it is. After too many wrong passwords even the right one is, or guessing would go
    /// on.
    [[nodiscard]] std::optional<CloseReason> judgePassword(bool right, IpAddress from, Instant now);

    [[nodiscard]] std::size_t addressesRemembered() const { return visitors_.size(); }

private:
    struct Visitor {
        RateLimit connects = connectsPerAddress;
        RateLimit wrongPasswords = wrongPasswordsPerAddress;
    };

    Visitor& visitorAt(IpAddress ip, Instant now);
    [[nodiscard]] std::uint32_t secretHash(Endpoint endpoint, std::uint64_t period) const;

    std::array<std::uint8_t, 16> secret_;
    /// A query's address may be forged, so addresses share a fixed number of limits, by a secret hash.
    std::vector<RateLimit> queries_{4096, queriesPerAddress};
    RateLimit allQueries_ = queriesInAll;
    std::map<IpAddress, Visitor> visitors_;
    Instant nextForgetting_ = Instant::min();
};

} // namespace stockade
