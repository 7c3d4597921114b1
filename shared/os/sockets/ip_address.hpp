#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stockade {

/// An IPv4 or IPv6 address. The default is `::`, which to a listener means all addresses of both families.
struct IpAddress {
    std::array<std::uint8_t, 16> bytes{}; ///< In network order. An IPv4 address is mapped: ::ffff:a.b.c.d.
    std::uint32_t scope = 0;              ///< The interface that a link-local IPv6 address is on. Otherwise 0.

    // NOLINTBEGIN(readability-identifier-naming): they are used like enumerators.
    static const IpAddress Any;      ///< ::
    static const IpAddress Loopback; ///< 127.0.0.1, which a machine has even if its network is IPv6 alone.
    // NOLINTEND(readability-identifier-naming)

    /// The first octet is in the highest byte.
    [[nodiscard]] static constexpr IpAddress v4(std::uint32_t bits) {
        const auto octet = [bits](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
        return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, octet(24), octet(16), octet(8), octet(0)}};
    }
    /// The inverse of v4().
    [[nodiscard]] std::uint32_t v4Bits() const;

    [[nodiscard]] bool isV4() const;
    /// `::` or 0.0.0.0.
    [[nodiscard]] bool isUnspecified() const;
    [[nodiscard]] bool isLoopback() const;
    [[nodiscard]] bool isMulticast() const;
    [[nodiscard]] bool isLinkLocal() const;
    /// Whether the internet routes to it. The documentation ranges count as public, since test networks use them.
    [[nodiscard]] bool isPublic() const;

    /// 32 or 128.
    [[nodiscard]] unsigned bitCount() const { return isV4() ? 32 : 128; }
    /// The first address of the range that shares its first `prefixBits`, of at most bitCount().
    [[nodiscard]] IpAddress masked(unsigned prefixBits) const;
    /// The prefix that one subscriber has: anyone with IPv6 can pick any address of a /64.
    [[nodiscard]] unsigned networkBits() const { return isV4() ? 32 : 64; }
    /// The key for limits and bans: an IPv4 address itself, or the /64 of an IPv6 address.
    [[nodiscard]] IpAddress network() const { return masked(networkBits()); }

    auto operator<=>(const IpAddress&) const = default;
};

inline constexpr IpAddress IpAddress::Any{};
inline constexpr IpAddress IpAddress::Loopback = v4(0x7F000001);

struct Endpoint {
    IpAddress ip;
    std::uint16_t port = 0;

    auto operator<=>(const Endpoint&) const = default;
};

/// Reads four dotted numbers, or an IPv6 address without brackets. A link-local one may end in %INTERFACE, by name or
/// by number.
[[nodiscard]] std::optional<IpAddress> parseIpAddress(std::string_view text);

/// Each address has one spelling, which parseIpAddress() reads.
[[nodiscard]] std::string toString(IpAddress ip);
/// 192.0.2.1:7777 or [2001:db8::1]:7777.
[[nodiscard]] std::string toString(Endpoint endpoint);

} // namespace stockade
