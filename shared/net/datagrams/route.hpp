#pragma once

#include "shared/os/sockets/ip_address.hpp"

namespace stockade {

/// The two ends between which datagrams travel. A machine with several addresses must reply from the one that was
/// asked, or the asker's router and firewall will take the reply for a stranger's and drop it.
struct Route {
    Endpoint remote;
    IpAddress local; ///< Unspecified leaves the choice to the system.

    auto operator<=>(const Route&) const = default;
};

} // namespace stockade
