#pragma once

#include "shared/net/secure/identity.hpp"

namespace stockade {

/// The first 60 bits of a server's fingerprint. It names the server at a hub, and the client checks the server's key
/// against it, so a hub cannot put another server in its place.
enum class InviteCode : std::uint64_t {};

[[nodiscard]] InviteCode inviteCodeOf(const PublicKey& server);

/// Three groups of four, in Crockford's base 32: 7K3M-Q9TD-X2AB.
[[nodiscard]] std::string toString(InviteCode code);
/// Reads a code as it is written down by ear: in any letter case, with or without hyphens and spaces, and with O for 0
/// and I or L for 1. Throws BadInput, saying what is wrong.
[[nodiscard]] InviteCode parseInviteCode(std::string_view text);

} // namespace stockade
