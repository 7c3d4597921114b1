// How a player proves who they are.
//
//   credentials  key:32 | signature:64 | former tag:16 | former box:112 | hello's length:2 | hello
//
// The key is the one that the player has for this server alone. Under protocol 1 they showed their key file's own key
// to every server, and records and bans from then hold its fingerprint. The tag and the box prove that key as well, but
// are both made from its fingerprint, so they mean nothing to a server that does not have it already.
#pragma once

#include "shared/net/secure/identity.hpp"
#include "shared/net/secure/secrets.hpp"

#include <map>

namespace stockade {

struct ProvenClient {
    std::string identity; ///< A fingerprint.
    Bytes hello;
};

/// The credentials are valid only for the connection that has this transcript.
[[nodiscard]] Bytes makeCredentials(const Identity& player, const PublicKey& server, const Digest& transcript,
                                    ByteView hello);

class CredentialChecker {
public:
    CredentialChecker(const PublicKey& server, const std::vector<std::string>& formerIdentities);

    /// Empty for credentials that are malformed or wrongly signed.
    [[nodiscard]] std::optional<ProvenClient> check(ByteView credentials, const Digest& transcript) const;

    using FormerTag = std::array<std::uint8_t, 16>;

private:
    std::map<FormerTag, std::string> formerIdentities_;
};

} // namespace stockade
