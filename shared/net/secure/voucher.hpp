// How many servers, each with a key of its own, are one to a player.
//
// A player's identity follows from the server's key, and a client pins that key by address. In a fleet, bans and
// records must follow a player from server to server, and an address passes from one server to the next. So the fleet
// has a key too, with which it signs each server's. A client that is shown such a voucher takes the fleet's key for the
// server's scope: the key that it derives its identity from, and pins. Any other server's scope is its own key.
//
// A voucher is public, and of no use without the secret of the key that it names, which the handshake proves.
#pragma once

#include "shared/net/secure/identity.hpp"
#include "shared/net/secure/secrets.hpp"

#include <chrono>

namespace stockade {

struct Voucher {
    PublicKey fleet{};
    std::uint64_t until = 0; ///< A Unix time, so that a server's key is not worth stealing for ever.
    Signature signature{};

    [[nodiscard]] bool expired(std::chrono::sys_seconds now) const;

    bool operator==(const Voucher&) const = default;
};

[[nodiscard]] Voucher vouchFor(const PublicKey& server, const Identity& fleet, std::chrono::sys_seconds until);
/// Whether the voucher's fleet made it for this key.
[[nodiscard]] bool vouchesFor(const Voucher& voucher, const PublicKey& server);

/// What a client's credentials are bound to. It holds the scope, so the join fails if someone between the two ends has
/// taken the voucher out of the server's answer, or put in another fleet's.
[[nodiscard]] Digest scopedTranscript(const Digest& transcript, const PublicKey& server, const PublicKey& scope);

} // namespace stockade
