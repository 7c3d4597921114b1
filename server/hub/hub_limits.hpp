#pragma once

namespace stockade {

/// The limits that a hub's keeper may set. An IPv6 /64 counts as one address.
struct HubLimits {
    int servers = 20'000;
    int relays = 1000;
    int perAddress = 64;    ///< Servers at one address, and also relays for the clients at one.
    int kilobits = 200'000; ///< A second, of relayed datagrams and pages of the list.
};

} // namespace stockade
