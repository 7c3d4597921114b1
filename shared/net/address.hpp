#pragma once

#include "shared/os/sockets/ip_address.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace stockade {

inline constexpr std::uint16_t defaultPort = 7777;

/// A server, as a player names it.
struct ServerAddress {
    std::string host; ///< In lower case.
    std::uint16_t port = defaultPort;
    std::string fingerprint; ///< Of the key that the server must have. Empty to accept any key.

    bool operator==(const ServerAddress&) const = default;
};

/// Reads HOST[:PORT][#FINGERPRINT], also as it is pasted: with spaces around it, a scheme such as udp:// before it, or
/// a slash after it. Throws BadInput, saying which part is wrong.
[[nodiscard]] ServerAddress parseServerAddress(std::string_view text);
/// The address to listen on, from a name or dotted numbers; empty means all. Blocks. Throws BadInput if there
/// is no such host, and std::runtime_error if the resolver failed.
[[nodiscard]] IpAddress resolveBindAddress(const std::string& host);

/// HOST:PORT, without the fingerprint.
[[nodiscard]] std::string toString(const ServerAddress& address);

} // namespace stockade
