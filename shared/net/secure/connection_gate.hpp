// The connection gate: what a stranger may cost the server before they are admitted.
//
// A UDP source address can be forged, and a handshake costs a slot and a signature. So a client first gets a cookie,
// and must send it back to connect. Queries, connects and wrong passwords are rate limited. Nothing is stored for an
// address until its cookie has proved it real.
#pragma once

#include "shared/net/address.hpp"
#include "shared/net/closing.hpp"
#include "shared/net/secure/cookies.hpp"

#include <map>

namespace stockade {

/// Limits on the connections that are still joining, or are being closed.
inline constexpr int maxPending = 256;
inline constexpr int maxPendingPerAddress = 64;

/// These let a thousand players join at once from one address, and keep the cost of a flood small.
inline constexpr RateLimit queriesPerAddress(1024, std::chrono::microseconds(500));
inline constexpr RateLimit queriesInAll(2048, std::chrono::microseconds(200));
inline constexpr RateLimit connectsPerAddress(maxPendingPerAddress, std::chrono::milliseconds(4));
inline constexpr RateLimit wrongPasswordsPerAddress(10, std::chrono::seconds(6));

class ConnectionGate {
public:
    /// Counts a query, unless too many have come from its address, or in all.
    [[nodiscard]] bool takeQuery(IpAddress from, Instant now);

    /// The cookie is valid for 30 to 60 seconds.
    [[nodiscard]] std::uint32_t cookieFor(Endpoint asker, Instant now) const;
    [[nodiscard]] bool isValid(std::uint32_t cookie, Endpoint from, Instant now) const;

    /// Counts a connect, unless its address has made too many. Each costs the server a signature.
    [[nodiscard]] bool takeConnect(IpAddress from, Instant now);
    /// Counts a wrong password, and gives the reason to refuse the client, if any. Past the limit even the right
    /// password is refused, or guessing could go on.
    [[nodiscard]] std::optional<CloseReason> judgePassword(bool right, IpAddress from, Instant now);

    [[nodiscard]] std::size_t addressesRemembered() const { return limits_.size(); }

private:
    struct AddressLimits {
        RateLimit connects = connectsPerAddress;
        RateLimit wrongPasswords = wrongPasswordsPerAddress;
    };

    AddressLimits& limitsFor(IpAddress ip, Instant now);

    Cookies cookies_;
    RateLimitsByAddress queries_{queriesPerAddress}; ///< In fixed memory, since a query's address may be forged.
    RateLimit allQueries_ = queriesInAll;
    std::map<IpAddress, AddressLimits> limits_;
    Instant nextPrune_ = Instant::min();
};

} // namespace stockade
