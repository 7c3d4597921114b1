#pragma once

#include "shared/os/sockets/ip_address.hpp"

#include <vector>

namespace stockade {

/// The addresses of this machine that friends could use, best first: the LAN that the default route is on, other LANs,
/// tunnels, and last the bridges of containers and virtual machines. Within each, IPv4 comes first. Loopback,
/// link-local and short-lived addresses are left out.
[[nodiscard]] std::vector<IpAddress> reachableAddresses();

/// Where to send to reach every machine on the local networks: the broadcast address of each IPv4 network, and then
/// the all-nodes multicast group of each link that has IPv6.
[[nodiscard]] std::vector<IpAddress> broadcastAddresses();

} // namespace stockade
