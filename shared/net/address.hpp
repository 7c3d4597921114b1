#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stockade {

inline constexpr std::uint16_t defaultPort = 7777;

/// An IPv4 address, first octet in the highest byte. ENet speaks no IPv6.
enum class IpAddress : std::uint32_t { Any = 0, Loopback = 0x7F000001 };

struct Endpoint {
    IpAddress ip = IpAddress::Any;
    std::uint16_t port = 0;

    auto operator<=>(const Endpoint&) const = default;
};

/// A server, as a player names it.
struct ServerAddress {
    std::string host; ///< In lower case.
    std::uint16_t port = defaultPort;
    std::string fingerprint; ///< Of the key that the server must have, or empty.

    bool operator==(const ServerAddress&) const = default;
};

/// Reads HOST[:PORT][#FINGERPRINT], also as it is pasted: with spaces around it, a scheme such as udp:// before it, or
/// a slash after it. Throws BadInput, saying which part is wrong.
[[nodiscard]] ServerAddress parseServerAddress(std::string_view text);
/// Reads four dotted numbers.
[[nodiscard]] std::optional<IpAddress> parseIpAddress(std::string_view text);
/// The address to listen on, from a name or dotted numbers; empty means all. Blocks. Throws BadInput if there
/// is no such host, and std::runtime_error if the resolver could not say.
[[nodiscard]] IpAddress resolveBindAddress(const std::string& host);

[[nodiscard]] std::string toString(IpAddress ip);
[[nodiscard]] std::string toString(Endpoint endpoint);
/// HOST:PORT, without the fingerprint.
[[nodiscard]] std::string toString(const ServerAddress& address);

} // namespace stockade
