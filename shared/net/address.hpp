#pragma once

#include "shared/net/hub/invite_code.hpp"
#include "shared/os/sockets/ip_address.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace stockade {

inline constexpr std::uint16_t defaultPort = 7777;
inline constexpr std::uint16_t defaultHubPort = 7770;

/// A server, as a player names it.
struct ServerAddress {
    std::string host; ///< In lower case. An IPv6 address is in its one spelling, without brackets.
    std::uint16_t port = defaultPort;
    std::string fingerprint;          ///< Of the key that the server must have. Empty to accept any key.
    std::optional<InviteCode> invite; ///< With this, the host and the port are those of the server's hub.

    bool operator==(const ServerAddress&) const = default;
};

/// Reads [CODE@]HOST[:PORT][#FINGERPRINT], also as it is pasted: with spaces around it, a scheme such as udp:// before
/// it, or a slash after it. An IPv6 address needs brackets only before a port. Throws BadInput, saying which part is
/// wrong.
[[nodiscard]] ServerAddress parseServerAddress(std::string_view text);
/// Reads HOST[:PORT], in the same way. Throws BadInput.
[[nodiscard]] ServerAddress parseHubAddress(std::string_view text);
[[nodiscard]] inline ServerAddress hubOf(const ServerAddress& invite) { return {invite.host, invite.port}; }
/// The address to listen on, from numbers or a name; empty means all of both families. A name that has both gives its
/// IPv4 address. Blocks. Throws BadInput if there is no such host, and std::runtime_error if the resolver failed.
[[nodiscard]] IpAddress resolveBindAddress(const std::string& host);

/// HOST:PORT or [IPV6]:PORT, without the fingerprint. An invite is CODE@HUB, with a port only if it is not the usual
/// one.
[[nodiscard]] std::string toString(const ServerAddress& address);

} // namespace stockade
