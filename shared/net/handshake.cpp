#include "shared/net/handshake.hpp"

#include "shared/net/octets.hpp"

#include <sodium.h>

namespace stockade {
namespace {

using ShownKey = decltype(EphemeralKey::shown);
using PasswordMac = std::array<std::uint8_t, crypto_auth_BYTES>;

// What is signed begins with a role, so that neither end's signature can be passed off as the other's.
constexpr std::string_view serverRole = "stockade server";
constexpr std::string_view clientRole = "stockade client";

Bytes inRole(std::string_view role, const Digest& transcript) {
    return OctetWriter().bytes(octetsOf(role)).bytes(transcript).take();
}

/// With the server's versions in it, nobody between the two can talk them into an older one.
Digest transcriptOf(const ServerClaim& server, const ShownKey& serverEphemeral, ByteView offer) {
    OctetWriter out;
    out.bytes(octetsOf("stockade handshake")).bytes(server.key);
    out.number(protocolVersion).number(protocolVersion);
    return digestOf(out.bytes(serverEphemeral).bytes(offer).take());
}

} // namespace

EphemeralKey::EphemeralKey(const Digest& seed) {
    startSodium();
    crypto_kx_seed_keypair(shown.data(), secret.data(), seed.data());
}

EphemeralKey::~EphemeralKey() { sodium_memzero(secret.data(), secret.size()); }

Bytes makeOffer(const EphemeralKey& client, std::uint16_t protocol) {
    return OctetWriter().number(protocol).bytes(client.shown).take();
}

std::optional<Challenge> answerOffer(ByteView offer, const EphemeralKey& ephemeral, const Identity& server) {
    OctetReader in(offer);
    Challenge challenge{.protocol = in.number<std::uint16_t>()};
    const auto client = in.array<ShownKey>();
    auto& [keys, transcript] = challenge.agreement;
    if (!in.ok() || crypto_kx_server_session_keys(keys.receiving.data(), keys.sending.data(), ephemeral.shown.data(),
                                                  ephemeral.secret.data(), client.data()) != 0) {
        return std::nullopt;
    }
    transcript = transcriptOf({server.publicKey()}, ephemeral.shown, offer);
    challenge.message = OctetWriter().bytes(ephemeral.shown).bytes(server.sign(inRole(serverRole, transcript))).take();
    return challenge;
}

std::optional<Agreement> checkChallenge(ByteView challenge, ByteView offer, const EphemeralKey& client,
                                        const ServerClaim& server) {
    OctetReader in(challenge);
    const auto ephemeral = in.array<ShownKey>();
    const auto signature = in.array<Signature>();
    Agreement agreement{.transcript = transcriptOf(server, ephemeral, offer)};
    if (!in.ok() || !isSignedBy(server.key, inRole(serverRole, agreement.transcript), signature) ||
        crypto_kx_client_session_keys(agreement.keys.receiving.data(), agreement.keys.sending.data(),
                                      client.shown.data(), client.secret.data(), ephemeral.data()) != 0) {
        return std::nullopt;
    }
    return agreement;
}

Bytes makeProof(const Digest& transcript, const Identity& client, const PasswordKey& password, ByteView hello) {
    PasswordMac mac;
    crypto_auth(mac.data(), transcript.data(), transcript.size(), password.data());
    OctetWriter out;
    out.bytes(client.publicKey()).bytes(client.sign(inRole(clientRole, transcript)));
    return out.bytes(mac).counted<std::uint16_t>(hello).take();
}

std::optional<ProvenClient> checkProof(ByteView proof, const Digest& transcript, const PasswordKey& password) {
    OctetReader in(proof);
    const auto identity = in.array<PublicKey>();
    const auto signature = in.array<Signature>();
    const auto mac = in.array<PasswordMac>();
    const ByteView hello = in.counted<std::uint16_t>();
    if (!in.ok() || hello.size() > maxHelloBytes || !isSignedBy(identity, inRole(clientRole, transcript), signature)) {
        return std::nullopt;
    }
    return ProvenClient{.identity = identity,
                        .knowsPassword =
                            crypto_auth_verify(mac.data(), transcript.data(), transcript.size(), password.data()) == 0,
                        .hello = {hello.begin(), hello.end()}};
}

} // namespace stockade
