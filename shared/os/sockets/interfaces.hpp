#pragma once

#include "shared/os/sockets/ip_address.hpp"

#include <vector>

namespace stockade {

/// This machine's addresses on the networks that it is connected to, as text. Loopback is left out.
[[nodiscard]] std::vector<std::string> interfaceAddresses();

/// The broadcast address of each local network that this machine is connected to.
[[nodiscard]] std::vector<IpAddress> broadcastAddresses();

} // namespace stockade
