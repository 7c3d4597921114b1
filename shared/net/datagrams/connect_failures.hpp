#pragma once

#include "shared/net/address.hpp"
#include "shared/net/closing.hpp"
#include "shared/os/sockets/name_lookup.hpp"

namespace stockade {

// The failures that come before a connection is made. Each tells the player what to do about it.

/// `result` is null if the resolver has not answered in time.
[[nodiscard]] LinkFailure lookupFailure(const ServerAddress& server, const LookupResult* result);
[[nodiscard]] LinkFailure noAnswerFailure(const ServerAddress& server);
[[nodiscard]] LinkFailure changedKeyFailure(const ServerAddress& server, std::string_view expected,
                                            const std::string& found);

} // namespace stockade
