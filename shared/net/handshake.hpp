// The handshake, on the Control channel. The client knows the server's key and versions from its query.
//
//   client  offer      protocol:2 | ephemeral key:32
//   server  challenge  ephemeral key:32 | signature:64
//   client  proof      key:32 | signature:64 | password MAC:32 | hello's length:2 | hello        (sealed)
//
// Both sign the transcript, which is the digest of all that was said before the first signature. Bytes after the
// last field are room to grow.
#pragma once

#include "shared/net/password.hpp"
#include "shared/net/sealing.hpp"
#include "shared/net/secrets.hpp"
#include "shared/net/server_status.hpp"

namespace stockade {

/// The one version of the handshake and of the game's messages that this program speaks.
inline constexpr std::uint16_t protocolVersion = 1;

/// What both ends hold once the challenge has been made or checked.
struct Agreement {
    SessionKeys keys;
    Digest transcript{};
};

/// An X25519 key pair for one connection, so that a key file stolen later opens no recording.
struct EphemeralKey {
    std::array<std::uint8_t, 32> shown{};
    std::array<std::uint8_t, 32> secret{};

    explicit EphemeralKey(const Digest& seed = unguessable<Digest>());
    EphemeralKey(const EphemeralKey&) = delete;
    EphemeralKey& operator=(const EphemeralKey&) = delete;
    ~EphemeralKey();
};

/// What a server says of itself in answer to a query, and then stands by in the handshake.
struct ServerClaim {
    PublicKey key{};
};

struct Challenge {
    Bytes message;
    Agreement agreement;
    std::uint16_t protocol = 0; ///< That the client chose, which may be one that the server does not speak.
};

struct ProvenClient {
    PublicKey identity{};
    bool knowsPassword = false;
    Bytes hello;
};

// The steps, in order. Each gives nothing for a message that is malformed or wrongly signed.

[[nodiscard]] Bytes makeOffer(const EphemeralKey& client, std::uint16_t protocol);
[[nodiscard]] std::optional<Challenge> answerOffer(ByteView offer, const EphemeralKey& ephemeral,
                                                   const Identity& server);
[[nodiscard]] std::optional<Agreement> checkChallenge(ByteView challenge, ByteView offer, const EphemeralKey& client,
                                                      const ServerClaim& server);
[[nodiscard]] Bytes makeProof(const Digest& transcript, const Identity& client, const PasswordKey& password,
                              ByteView hello);
[[nodiscard]] std::optional<ProvenClient> checkProof(ByteView proof, const Digest& transcript,
                                                     const PasswordKey& password);

} // namespace stockade
