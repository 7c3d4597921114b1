// Proving an address without keeping anything for it.
//
// A UDP source address can be forged. A cookie is a keyed hash of an address and the time, sent to that address.
// Whoever sends it back can receive there, as with TCP's SYN cookies.
#pragma once

#include "shared/net/bytes.hpp"
#include "shared/net/rate_limit.hpp"
#include "shared/os/sockets/ip_address.hpp"

#include <array>

namespace stockade {

/// SipHash, under a random key.
class KeyedHash {
public:
    KeyedHash();

    [[nodiscard]] std::uint64_t operator()(ByteView bytes) const;
    [[nodiscard]] std::uint64_t operator()(Endpoint endpoint, std::uint64_t first = 0, std::uint64_t second = 0) const;

private:
    std::array<std::uint8_t, 16> key_;
};

/// A cookie is valid for 30 to 60 seconds.
class Cookies {
public:
    /// `about` is anything else that the cookie should be tied to.
    template <class Cookie>
    [[nodiscard]] Cookie make(Endpoint endpoint, Instant now, std::uint64_t about = 0) const {
        return static_cast<Cookie>(hash_(endpoint, about, now.time_since_epoch() / period));
    }
    template <class Cookie>
    [[nodiscard]] bool isValid(Cookie cookie, Endpoint endpoint, Instant now, std::uint64_t about = 0) const {
        return cookie == make<Cookie>(endpoint, now, about) || cookie == make<Cookie>(endpoint, now - period, about);
    }

private:
    static constexpr std::chrono::seconds period{30};
    KeyedHash hash_;
};

/// A limit for each address, in fixed memory: addresses share 4,096 limits by a secret hash. An IPv6 /64 counts as one.
class RateLimitsByAddress {
public:
    explicit RateLimitsByAddress(RateLimit each) : limits_(4096, each) {}

    [[nodiscard]] bool take(IpAddress from, Instant now) {
        return limits_[hash_({from.network(), 0}) % limits_.size()].take(now);
    }

private:
    std::vector<RateLimit> limits_;
    KeyedHash hash_;
};

} // namespace stockade
