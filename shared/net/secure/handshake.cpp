#include "shared/net/secure/handshake.hpp"

#include "shared/net/octets.hpp"

#include <sodium.h>

namespace stockade {
namespace {

using EphemeralPublicKey = decltype(EphemeralKey::publicKey);

Digest transcriptOf(const PublicKey& server, const EphemeralPublicKey& serverEphemeral, ByteView offer) {
    OctetWriter out;
    return digestOf(out.bytes(octetsOf("stockade handshake")).bytes(server).bytes(serverEphemeral).bytes(offer).take());
}

/// What the server signs. With the share in it, nobody between the two ends can take the password's exchange out.
Bytes serverStatement(const Digest& transcript, ByteView share) {
    return OctetWriter().bytes(octetsOf("stockade server")).bytes(transcript).bytes(share).take();
}

/// The exchange is bound to this server and this connection, so an impostor gains nothing by passing it on to the real
/// server.
Cpace startExchange(Cpace::Role role, const Agreement& agreement, const Password& password, const EphemeralKey& own) {
    return {role,
            {.password = octetsOf(password.text()),
             .channel = agreement.server,
             .session = agreement.transcript,
             .initiatorData = octetsOf("server"),
             .responderData = octetsOf("client")},
            own.scalar};
}

Digest credentialsKey(const CpaceResult& exchange) {
    return digestOf(OctetWriter().bytes(octetsOf("stockade credentials")).bytes(exchange.key).take());
}

} // namespace

EphemeralKey::EphemeralKey(const Digest& seed) {
    startSodium();
    crypto_kx_seed_keypair(publicKey.data(), secret.data(), seed.data());
    std::array<std::uint8_t, crypto_hash_sha512_BYTES> wide;
    crypto_hash_sha512(wide.data(), seed.data(), seed.size());
    crypto_core_ristretto255_scalar_reduce(scalar.data(), wide.data());
    sodium_memzero(wide.data(), wide.size());
}

EphemeralKey::~EphemeralKey() {
    sodium_memzero(secret.data(), secret.size());
    sodium_memzero(scalar.data(), scalar.size());
}

Bytes makeOffer(const EphemeralKey& client, std::uint16_t protocol) {
    return OctetWriter().number(protocol).bytes(client.publicKey).take();
}

std::optional<Challenge> answerOffer(ByteView offer, const EphemeralKey& ephemeral, const Identity& server,
                                     const Password& password) {
    OctetReader in(offer);
    Challenge challenge{.protocol = in.number<std::uint16_t>()};
    const auto client = in.array<EphemeralPublicKey>();
    Agreement& agreement = challenge.agreement;
    if (!in.ok() ||
        crypto_kx_server_session_keys(agreement.keys.receiving.data(), agreement.keys.sending.data(),
                                      ephemeral.publicKey.data(), ephemeral.secret.data(), client.data()) != 0) {
        return std::nullopt;
    }
    agreement.server = server.publicKey();
    agreement.transcript = transcriptOf(agreement.server, ephemeral.publicKey, offer);
    ByteView share;
    if (!password.empty()) {
        challenge.exchange = startExchange(Cpace::Role::Initiator, agreement, password, ephemeral);
        share = agreement.serverShare.emplace(challenge.exchange->share());
    }
    const Signature signature = server.sign(serverStatement(agreement.transcript, share));
    challenge.message = OctetWriter().bytes(ephemeral.publicKey).counted<std::uint8_t>(share).bytes(signature).take();
    return challenge;
}

std::optional<Agreement> checkChallenge(ByteView challenge, ByteView offer, const EphemeralKey& client,
                                        const PublicKey& server) {
    OctetReader in(challenge);
    const auto ephemeral = in.array<EphemeralPublicKey>();
    const ByteView share = in.counted<std::uint8_t>();
    const auto signature = in.array<Signature>();
    Agreement agreement{.server = server, .transcript = transcriptOf(server, ephemeral, offer)};
    if (!in.ok() || (!share.empty() && share.size() != sizeof(CpaceShare)) ||
        !isSignedBy(server, serverStatement(agreement.transcript, share), signature) ||
        crypto_kx_client_session_keys(agreement.keys.receiving.data(), agreement.keys.sending.data(),
                                      client.publicKey.data(), client.secret.data(), ephemeral.data()) != 0) {
        return std::nullopt;
    }
    if (!share.empty()) agreement.serverShare = OctetReader(share).array<CpaceShare>();
    return agreement;
}

std::optional<Proof> makeProof(const Agreement& agreement, const EphemeralKey& client, const Password& password,
                               ByteView credentials) {
    if (!agreement.serverShare) return Proof{.message = {credentials.begin(), credentials.end()}};
    const Cpace exchange = startExchange(Cpace::Role::Responder, agreement, password, client);
    const std::optional<CpaceResult> result = exchange.finish(*agreement.serverShare);
    if (!result) return std::nullopt;
    OctetWriter out;
    out.bytes(exchange.share()).bytes(result->responderTag).bytes(lockBox(credentials, credentialsKey(*result)));
    return Proof{.message = out.take(), .welcome = {result->initiatorTag.begin(), result->initiatorTag.end()}};
}

std::optional<OpenedProof> openProof(ByteView proof, const Challenge& challenge) {
    if (!challenge.exchange) return OpenedProof{.credentials = {proof.begin(), proof.end()}};
    OctetReader in(proof);
    const std::optional<CpaceResult> result = challenge.exchange->finish(in.array<CpaceShare>());
    if (!result || !equalInConstantTime(in.bytes(sizeof(CpaceTag)), result->responderTag)) return std::nullopt;
    std::optional<Bytes> credentials = openBox(in.rest(), credentialsKey(*result));
    if (!credentials) return std::nullopt;
    return OpenedProof{.credentials = std::move(*credentials),
                       .welcome = {result->initiatorTag.begin(), result->initiatorTag.end()}};
}

bool isValidWelcome(ByteView welcome, const Proof& proof) {
    return equalInConstantTime(OctetReader(welcome).bytes(proof.welcome.size()), proof.welcome);
}

} // namespace stockade
