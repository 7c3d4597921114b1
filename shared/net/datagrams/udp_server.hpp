#pragma once

#include "shared/net/secure/voucher.hpp"
#include "shared/net/server_transport.hpp"

#include <functional>
#include <memory>

namespace stockade {

struct ListenSettings {
    Endpoint address{.port = defaultPort}; ///< Port 0 takes any free one.
    Identity identity;
    std::string password; ///< Empty for none.
    int maxPeers = 16;    ///< Players and spectators. Room for those who are still connecting comes on top.
    /// The fingerprints that the server stored under protocol 1, when a player showed one key to every server. A player
    /// who proves one of them is reported by it, so that their records and bans still apply.
    std::vector<std::string> formerIdentities;
    std::optional<ServerAddress> hub; ///< To register with.
    bool listed = false;              ///< In the hub's public list.
    /// In a fleet: gives the latest voucher for the identity, which is always of the same fleet.
    std::function<Voucher()> voucher;
};

/// Throws std::system_error, naming the address and port, if it cannot listen there, and BadInput for a password
/// that is blank or is not UTF-8.
[[nodiscard]] std::unique_ptr<ServerTransport> listenOnUdp(const ListenSettings& settings);

} // namespace stockade
