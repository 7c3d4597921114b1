#include "shared/net/secure/credentials.hpp"

#include "shared/net/channel.hpp"
#include "shared/net/octets.hpp"

namespace stockade {
namespace {

using FormerTag = CredentialChecker::FormerTag;

constexpr std::size_t formerBoxBytes = sizeof(PublicKey) + sizeof(Signature) + boxBytes;

// Whatever is signed or hashed begins with its purpose, so that it can be passed off as nothing else.

Bytes clientStatement(const Digest& transcript) {
    return OctetWriter().bytes(octetsOf("stockade client")).bytes(transcript).take();
}

Bytes formerStatement(const Digest& transcript) {
    return OctetWriter().bytes(octetsOf("stockade former client")).bytes(transcript).take();
}

FormerTag formerTagOf(std::string_view fingerprint, const PublicKey& server) {
    const Digest digest = digestOf(
        OctetWriter().bytes(octetsOf("stockade former tag")).bytes(server).bytes(octetsOf(fingerprint)).take());
    return OctetReader(digest).array<FormerTag>();
}

Digest formerBoxKey(std::string_view fingerprint, const Digest& transcript) {
    return digestOf(
        OctetWriter().bytes(octetsOf("stockade former box")).bytes(transcript).bytes(octetsOf(fingerprint)).take());
}

bool provesFormerIdentity(ByteView box, const std::string& fingerprint, const Digest& transcript) {
    const std::optional<Bytes> contents = openBox(box, formerBoxKey(fingerprint, transcript));
    if (!contents) return false;
    OctetReader in(*contents);
    const auto key = in.array<PublicKey>();
    return fingerprintOf(key) == fingerprint && isSignedBy(key, formerStatement(transcript), in.array<Signature>());
}

} // namespace

Bytes makeCredentials(const Identity& player, const PublicKey& server, const Digest& transcript, ByteView hello) {
    const Identity forServer = player.forServer(server);
    const std::string former = fingerprintOf(player.publicKey());
    const Bytes formerProof =
        OctetWriter().bytes(player.publicKey()).bytes(player.sign(formerStatement(transcript))).take();
    OctetWriter out;
    out.bytes(forServer.publicKey()).bytes(forServer.sign(clientStatement(transcript)));
    out.bytes(formerTagOf(former, server)).bytes(lockBox(formerProof, formerBoxKey(former, transcript)));
    return out.counted<std::uint16_t>(hello).take();
}

CredentialChecker::CredentialChecker(const PublicKey& server, const std::vector<std::string>& formerIdentities) {
    for (const std::string& fingerprint : formerIdentities) {
        formerIdentities_[formerTagOf(fingerprint, server)] = fingerprint;
    }
}

std::optional<ProvenClient> CredentialChecker::check(ByteView credentials, const Digest& transcript) const {
    OctetReader in(credentials);
    const auto key = in.array<PublicKey>();
    const auto signature = in.array<Signature>();
    const auto former = formerIdentities_.find(in.array<FormerTag>());
    const ByteView formerBox = in.bytes(formerBoxBytes);
    const ByteView hello = in.counted<std::uint16_t>();
    if (!in.ok() || hello.size() > maxHelloBytes || !isSignedBy(key, clientStatement(transcript), signature)) {
        return std::nullopt;
    }
    const bool hasFormerIdentity = former != formerIdentities_.end();
    if (hasFormerIdentity && !provesFormerIdentity(formerBox, former->second, transcript)) return std::nullopt;
    return ProvenClient{.identity = hasFormerIdentity ? former->second : fingerprintOf(key),
                        .hello = {hello.begin(), hello.end()}};
}

} // namespace stockade
