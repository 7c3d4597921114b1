#pragma once

#include "shared/net/address.hpp"
#include "shared/net/client_transport.hpp"
#include "shared/net/queries/server_status.hpp"
#include "shared/net/secure/password.hpp"

namespace stockade {

struct DialSettings {
    ServerAddress server;
    Identity identity;
    Password password;
    /// The file that pins each server's key. Leave it empty for bots, and for a server that this program started.
    std::filesystem::path knownServers;
    /// Whether a server may stand for the key that vouches for it. Not when the holder of that key itself is meant.
    bool takesVouchers = true;
};

/// A connection fails if the server has not answered 4 s after its name was resolved. After one has succeeded, later
/// ones insist on the same server key. Throws BadInput if the file of known servers is damaged.
[[nodiscard]] Dialer udpDialer(DialSettings settings);

} // namespace stockade
