// The handshake, on the Control channel. The client knows the server's key from its query.
//
//   client  offer      protocol:2 | ephemeral key:32
//   server  challenge  ephemeral key:32 | share's length:1 | [share:32] | signature:64
//   client  proof      [share:32 | tag:32] | credentials, in a box if there is a password        (sealed)
//   server  welcome    [tag:32]                                                                 (sealed)
//
// What is in brackets is there if the server has a password, and is a run of CPace that is bound to the transcript: the
// digest of the offer and the server's two keys. The client's tag comes first, so nothing tells a client whether its
// password is right until the server has counted the guess. Bytes after the last field are ignored.
#pragma once

#include "shared/net/secure/cpace.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/net/secure/password.hpp"
#include "shared/net/secure/sealing.hpp"
#include "shared/net/secure/secrets.hpp"

namespace stockade {

/// The one version of the handshake and of the game's messages that this program speaks.
inline constexpr std::uint16_t protocolVersion = 2;

/// What both ends hold once the challenge has been made or checked.
struct Agreement {
    SessionKeys keys;
    PublicKey server{};
    Digest transcript{};
    std::optional<CpaceShare> serverShare; ///< Only if the server asks for a password.
};

/// Secrets for one connection only. They give forward secrecy: a key file stolen later decrypts no recording.
struct EphemeralKey {
    std::array<std::uint8_t, 32> publicKey{}; ///< X25519.
    std::array<std::uint8_t, 32> secret{};
    CpaceScalar scalar{};

    explicit EphemeralKey(const Digest& seed = secureRandom<Digest>());
    EphemeralKey(const EphemeralKey&) = delete;
    EphemeralKey& operator=(const EphemeralKey&) = delete;
    ~EphemeralKey();
};

struct Challenge {
    Bytes message;
    Agreement agreement;
    std::uint16_t protocol = 0; ///< The client's version, which may differ from the server's.
    std::optional<Cpace> exchange;
};

struct Proof {
    Bytes message;
    Bytes welcome; ///< What a server that knows the password will answer. Empty if it asks for none.
};

struct OpenedProof {
    Bytes credentials; ///< Not yet checked.
    Bytes welcome;
};

// The steps, in order. Each gives nothing for a message that is malformed or wrongly signed.

[[nodiscard]] Bytes makeOffer(const EphemeralKey& client, std::uint16_t protocol);
[[nodiscard]] std::optional<Challenge> answerOffer(ByteView offer, const EphemeralKey& ephemeral,
                                                   const Identity& server, const Password& password);
[[nodiscard]] std::optional<Agreement> checkChallenge(ByteView challenge, ByteView offer, const EphemeralKey& client,
                                                      const PublicKey& server);
[[nodiscard]] std::optional<Proof> makeProof(const Agreement& agreement, const EphemeralKey& client,
                                             const Password& password, ByteView credentials);
/// Gives nothing unless the proof shows the password, if there is one.
[[nodiscard]] std::optional<OpenedProof> openProof(ByteView proof, const Challenge& challenge);
[[nodiscard]] bool isValidWelcome(ByteView welcome, const Proof& proof);

} // namespace stockade
