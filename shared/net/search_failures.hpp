#pragma once

#include "shared/net/address.hpp"
#include "shared/net/closing.hpp"

namespace stockade {

// The ways that looking for a server fails, each with what to do about it.

[[nodiscard]] LinkFailure unknownHostFailure(const ServerAddress& server);
[[nodiscard]] LinkFailure noAnswerFailure(const ServerAddress& server);
[[nodiscard]] LinkFailure changedKeyFailure(const ServerAddress& server, std::string_view expected,
                                            const std::string& found);

} // namespace stockade
