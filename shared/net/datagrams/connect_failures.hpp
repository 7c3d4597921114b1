#pragma once

#include "shared/net/address.hpp"
#include "shared/net/closing.hpp"
#include "shared/net/hub/hub_messages.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/os/sockets/name_lookup.hpp"

namespace stockade {

// The failures that come before a connection is made. Each tells the player what to do about it.

/// `result` is null if the resolver has not answered in time.
[[nodiscard]] LinkFailure lookupFailure(const ServerAddress& server, const LookupResult* result);
[[nodiscard]] LinkFailure noAnswerFailure(const ServerAddress& server);
/// These take an invite, or a hub's own address.
[[nodiscard]] LinkFailure silentHubFailure(const ServerAddress& server);
[[nodiscard]] LinkFailure hubRefusal(const ServerAddress& server, hub::Refused::Reason reason);
/// The hub knows the server, which answers on none of the routes.
[[nodiscard]] LinkFailure noRouteFailure(const ServerAddress& invite, std::span<const Route> tried);
/// Empty if the `expected` fingerprint is empty, or that of the server's key or of its scope (see voucher.hpp).
[[nodiscard]] std::optional<LinkFailure> checkKey(const ServerAddress& server, std::string_view expected,
                                                  const PublicKey& key, const PublicKey& scope);

} // namespace stockade
