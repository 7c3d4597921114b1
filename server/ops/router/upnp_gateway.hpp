#pragma once

#include "server/ops/router/gateway.hpp"

namespace stockade {

/// The GatewayFinder for real routers, by UPnP. It blocks for about 4 s if none answers, and may raise SIGPIPE.
[[nodiscard]] std::unique_ptr<Gateway> findUpnpGateway(IpAddress local);

/// Whether the address that a device announces is worth fetching: plain HTTP to a private IPv4 address. Any machine on
/// the LAN can announce anything, and must not be able to send the server to a service elsewhere.
[[nodiscard]] bool isLanUrl(std::string_view url);

} // namespace stockade
