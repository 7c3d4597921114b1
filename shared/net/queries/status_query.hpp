#pragma once

#include "shared/net/address.hpp"
#include "shared/net/queries/server_status.hpp"
#include "shared/os/clock.hpp"

namespace stockade {

struct FoundServer {
    ServerAddress address; ///< As it was asked for, or in numbers if it was found on the LAN.
    ServerStatus status;
    Duration roundTrip{};
    bool estimated = false;         ///< Only its hub has answered, and the round trip is by way of that.
    std::optional<PublicKey> fleet; ///< The key of the fleet that vouches for it.
};

/// Asks one server, on all of its routes. Blocks for as long as the resolver takes, and then for at most `timeout`.
/// Throws std::runtime_error, in words for the user, if the name is not found, nothing answers, or the address has a
/// fingerprint that is neither the server's nor its fleet's.
[[nodiscard]] FoundServer queryStatus(const ServerAddress& server, Duration timeout = std::chrono::milliseconds(2500));

/// Reads a hub's whole list. Blocks. Throws std::runtime_error, in words for the user.
[[nodiscard]] std::vector<FoundServer> queryHub(const ServerAddress& hub);

} // namespace stockade
