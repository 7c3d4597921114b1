// After a byte that says which, the input is one message of the handshake in tests/fixtures/net, or a farewell.
#include "shared/net/secure/credentials.hpp"
#include "shared/net/secure/frame.hpp"
#include "shared/net/secure/handshake.hpp"

#include <algorithm>
#include <cstdlib>

namespace stockade {
namespace {

struct KnownHandshake {
    Identity server = Identity::parse(
        "stockade key 1\n9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60", "the fuzzer");
    EphemeralKey clientKey{Digest{1}};
    EphemeralKey serverKey{Digest{2}};
    Password password{"sesame"};
    Bytes offer = makeOffer(clientKey, protocolVersion);
    Challenge challenge = answerOffer(offer, serverKey, server, password).value();
    Bytes credentials = makeCredentials(server, server.publicKey(), challenge.agreement.transcript, {});
    CredentialChecker checker{server.publicKey(), {fingerprintOf(server.publicKey())}};
};

bool startsWith(ByteView bytes, ByteView start) {
    return bytes.size() >= start.size() && std::equal(start.begin(), start.end(), bytes.begin());
}

/// Nothing but the genuine message may be believed.
bool isTakenRightly(unsigned kind, ByteView bytes) {
    static const KnownHandshake known;
    const Agreement& agreed = known.challenge.agreement;
    switch (kind % 6) {
    case 0: {
        const std::optional<Challenge> challenge = answerOffer(bytes, known.serverKey, known.server, known.password);
        return !challenge ||
               (challenge->agreement.transcript == agreed.transcript) == std::ranges::equal(bytes, known.offer);
    }
    case 1:
        return checkChallenge(bytes, known.offer, known.clientKey, known.server.publicKey()).has_value() ==
               startsWith(bytes, known.challenge.message);
    case 2: {
        const std::optional<ProvenClient> client = known.checker.check(bytes, agreed.transcript);
        return !client || (client->hello.size() <= maxHelloBytes && parseFingerprint(client->identity));
    }
    case 3: {
        Cipher cipher(agreed.keys);
        return !cipher.open(Channel::Control, bytes) || !cipher.open(Channel::Control, bytes);
    }
    case 4: {
        const std::optional<OpenedProof> opened = openProof(bytes, known.challenge);
        return !opened || startsWith(opened->credentials, ByteView(known.credentials).first(sizeof(PublicKey)));
    }
    default: {
        const CloseFrame closing = decodeCloseFrame(bytes);
        const CloseFrame again = decodeCloseFrame(encodeCloseFrame(closing.reason, closing.detail));
        return closing.reason < CloseReason::UnknownHost && again.detail == closing.detail;
    }
    }
}

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size > 0 && !stockade::isTakenRightly(data[0], {data + 1, size - 1})) std::abort();
    return 0;
}
