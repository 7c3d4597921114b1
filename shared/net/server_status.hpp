#pragma once

#include "shared/net/identity.hpp"

#include <cstdint>
#include <string>

namespace stockade {

/// The versions of the game's protocol that a program speaks. Two ends use the newest that they share.
struct ProtocolRange {
    std::uint16_t oldest = 1;
    std::uint16_t newest = 1;

    bool operator==(const ProtocolRange&) const = default;
};

/// What a server tells anyone who asks. Texts are cut to fit, and arrive safe to print.
struct ServerStatus {
    std::string name;
    std::string version;
    std::string map;
    std::string mode;
    int players = 0;
    int maxPlayers = 0;
    std::uint32_t tick = 0;
    std::uint32_t lateTicks = 0;
    int night = 0;
    int wood = 0;
    int creatures = 0;
    bool full = false; ///< For newcomers. Whoever holds a seat may still connect.

    // The transport fills in the rest.
    ProtocolRange protocols;
    bool needsPassword = false;
    bool busy = false; ///< Too many are connecting at this moment.
    PublicKey key{};   ///< Only a claim, until a handshake proves it.

    bool operator==(const ServerStatus&) const = default;
};

} // namespace stockade
