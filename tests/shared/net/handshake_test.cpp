#include "shared/net/octets.hpp"
#include "shared/os/files.hpp"
#include "tests/loopback/loopback.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

template <std::size_t Size>
std::array<std::uint8_t, Size> fromHex(const std::string& hex) {
    std::array<std::uint8_t, Size> bytes{};
    for (std::size_t at = 0; at < Size; ++at) {
        bytes[at] = static_cast<std::uint8_t>(std::stoi(hex.substr(2 * at, 2), nullptr, 16));
    }
    return bytes;
}

Bytes pinnedBytes(const std::string& name) { return bytesOf(readFile(fixture("net/" + name), 4096)); }

bool holds(ByteView bytes, ByteView part) { return !std::ranges::search(bytes, part).empty(); }

// From draft-irtf-cfrg-cpace, "Test vector for CPace using group ristretto255 and hash SHA-512".
class CpaceVectors : public testing::Test {
protected:
    const std::array<std::uint8_t, 16> session = fromHex<16>("7e4b4791d6a8ef019b936c79fb7f2c57");
    const CpaceInputs inputs{octetsOf("Password"), octetsOf("\vA_initiator\vB_responder"), session, octetsOf("ADa"),
                             octetsOf("ADb")};
    const Cpace initiator{Cpace::Role::Initiator, inputs,
                          fromHex<32>("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08")};
    const Cpace responder{Cpace::Role::Responder, inputs,
                          fromHex<32>("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d")};
};

TEST_F(CpaceVectors, TheGeneratorSharesAndKeyAreThePublishedOnes) {
    EXPECT_EQ(Cpace(Cpace::Role::Initiator, inputs, {1}).share(),
              fromHex<32>("222b6b195fe84b1652badb6f6a3ae3d24341e7306967f0b8115b40d5698c7e56"));
    EXPECT_EQ(initiator.share(), fromHex<32>("d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157"));
    EXPECT_EQ(responder.share(), fromHex<32>("3ea7e0b19560d7c0b0f5734f63b955286dfa8232b5ebe63324e2d9e7433f7258"));
    const auto key = fromHex<64>("b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"
                                 "2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447");
    EXPECT_EQ(initiator.finish(responder.share()).value().key, key);
    EXPECT_EQ(responder.finish(initiator.share()).value().key, key);
}

TEST_F(CpaceVectors, ThePublishedInvalidSharesAreRefused) {
    EXPECT_FALSE(initiator.finish(fromHex<32>("2b3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c")));
    EXPECT_FALSE(initiator.finish({}));
}

class Handshake : public testing::Test {
protected:
    [[nodiscard]] Proof proofWith(std::string_view guess) const {
        return makeProof(agreement, client, Password(guess), credentials).value();
    }

    const Identity identity = Identity::loadOrCreate(fixture("net/key-1"));
    const PublicKey key = identity.publicKey();
    const Password password{"sesame"};
    const EphemeralKey client{Digest{1}};
    static constexpr std::uint16_t versionOfFixtures = 2;
    const Bytes offer = makeOffer(client, versionOfFixtures);
    const Challenge challenge = answerOffer(offer, EphemeralKey(Digest{2}), identity, password).value();
    const Agreement agreement = checkChallenge(challenge.message, offer, client, key).value();
    const Digest transcript = agreement.transcript;
    const Bytes credentials = makeCredentials(identity, key, transcript, octetsOf("hello"));
};

TEST_F(Handshake, HasTheDocumentedBytes) {
    EXPECT_EQ(offer, pinnedBytes("offer"));
    EXPECT_EQ(challenge.message, pinnedBytes("challenge"));
    const Bytes frame = Cipher(challenge.agreement.keys).open(Channel::Control, pinnedBytes("sealed-proof")).value();
    EXPECT_EQ(FrameType{frame.at(0)}, FrameType::Proof);
    EXPECT_EQ(Bytes(frame.begin() + 1, frame.end()), proofWith("sesame").message);
    const OpenedProof opened = openProof(ByteView(frame).subspan(1), challenge).value();
    EXPECT_EQ(opened.welcome, pinnedBytes("welcome"));
    EXPECT_EQ(CredentialChecker(key, {}).check(opened.credentials, transcript).value().hello, bytesOf("hello"));
}

TEST_F(Handshake, AnyChangeToWhatWasSaidIsNoticed) {
    for (std::size_t at = 0; at < challenge.message.size(); ++at) {
        Bytes changed = challenge.message;
        changed[at] ^= 1U;
        EXPECT_FALSE(checkChallenge(changed, offer, client, key));
    }
    EXPECT_FALSE(checkChallenge(challenge.message, makeOffer(client, 1), client, key));

    const ByteView message = challenge.message;
    const Bytes withoutShare =
        OctetWriter().bytes(message.first(32)).number(std::uint8_t{0}).bytes(message.last(64)).take();
    EXPECT_FALSE(checkChallenge(withoutShare, offer, client, key));
}

TEST_F(Handshake, EachEndConfirmsThePasswordToTheOther) {
    const Proof proof = proofWith("sesame");
    EXPECT_TRUE(isValidWelcome(openProof(proof.message, challenge).value().welcome, proof));
    EXPECT_FALSE(openProof(proofWith("Sesame").message, challenge));
    EXPECT_FALSE(openProof(credentials, challenge));
    EXPECT_FALSE(isValidWelcome({}, proof));
    EXPECT_FALSE(isValidWelcome(proofWith("Sesame").welcome, proof));
    EXPECT_FALSE(isValidWelcome(ByteView(proof.message).subspan(32, 32), proof)) << "the client's own tag, sent back";
}

TEST_F(Handshake, AnImpostorCanTestOnlyTheGuessThatItChallengedWith) {
    const Identity impostor = Identity::generate();
    const EphemeralKey ephemeral(Digest{3});
    const auto guessing = [&](const char* guess) {
        return answerOffer(offer, ephemeral, impostor, Password(guess)).value();
    };
    const Agreement fooled = checkChallenge(guessing("12345").message, offer, client, impostor.publicKey()).value();
    const Bytes proof = makeProof(fooled, client, password, credentials).value().message;
    EXPECT_FALSE(openProof(proof, guessing("12345")));
    EXPECT_FALSE(openProof(proof, guessing("sesame"))) << "the right guess, made afterwards";
    EXPECT_FALSE(holds(proof, octetsOf("hello")));
}

TEST_F(Handshake, AnExchangeCannotBePassedOnToAnotherServerOrConnection) {
    Agreement elsewhere = agreement;
    elsewhere.server = Identity::generate().publicKey();
    EXPECT_FALSE(openProof(makeProof(elsewhere, client, password, credentials).value().message, challenge));
    EXPECT_FALSE(
        openProof(proofWith("sesame").message, answerOffer(offer, EphemeralKey(), identity, password).value()));
}

TEST_F(Handshake, PassesOverLaterFieldsAndRefusesAWeakKey) {
    Bytes longer = offer;
    longer.push_back(7);
    Bytes answer = answerOffer(longer, EphemeralKey(), identity, {}).value().message;
    answer.push_back(7);
    EXPECT_TRUE(checkChallenge(answer, longer, client, key));
    EXPECT_FALSE(answerOffer(Bytes(offer.size(), 0), EphemeralKey(), identity, {}));
}

TEST_F(Handshake, CredentialsAreGoodForOneConnectionAndAHelloWithinTheLimit) {
    const CredentialChecker checker(key, {});
    EXPECT_TRUE(checker.check(credentials, transcript));
    EXPECT_FALSE(checker.check(credentials, Digest{}));
    EXPECT_FALSE(checker.check(makeCredentials(identity, key, transcript, Bytes(maxHelloBytes + 1)), transcript));
}

TEST_F(Handshake, TheServersSignatureIsNoProofOfItsIdentityAsAClient) {
    const Bytes open = answerOffer(offer, EphemeralKey(Digest{2}), identity, {}).value().message;
    const Bytes forged =
        OctetWriter().bytes(key).bytes(ByteView(open).last(64)).bytes(ByteView(credentials).subspan(96)).take();
    EXPECT_FALSE(CredentialChecker(key, {}).check(forged, transcript));
}

TEST_F(Handshake, WhatTwoServersSeeOfOnePlayerHasNothingInCommon) {
    const Identity player = Identity::generate();
    const Bytes here = makeCredentials(player, key, transcript, {});
    const Bytes there = makeCredentials(player, Identity::generate().publicKey(), Digest{1}, {});
    for (std::size_t at = 0; at + 8 <= here.size(); ++at) EXPECT_FALSE(holds(there, ByteView(here).subspan(at, 8)));
    EXPECT_FALSE(holds(here, player.publicKey()));
}

TEST_F(Handshake, KnowingAFormerIdentityIsNotEnoughToTakeIt) {
    const std::string former = fingerprintOf(key);
    const CredentialChecker checker(key, {former});
    EXPECT_EQ(checker.check(credentials, transcript).value().identity, former);

    // The thief has the owner's public key, so can make the tag and the box, but must sign with another.
    const Identity thief = Identity::generate();
    const auto labelled = [&](std::string_view label) {
        return OctetWriter().bytes(octetsOf(label)).bytes(transcript);
    };
    const auto claim = [&](const PublicKey& shown, const Identity& signer) {
        const Bytes contents =
            OctetWriter().bytes(shown).bytes(signer.sign(labelled("stockade former client").take())).take();
        OctetWriter out;
        out.bytes(ByteView(makeCredentials(thief, key, transcript, {})).first(96));
        out.bytes(ByteView(credentials).subspan(96, 16));
        out.bytes(lockBox(contents, digestOf(labelled("stockade former box").bytes(octetsOf(former)).take())));
        return checker.check(out.number(std::uint16_t{0}).take(), transcript);
    };
    EXPECT_TRUE(claim(key, identity));
    EXPECT_FALSE(claim(key, thief));
    EXPECT_FALSE(claim(thief.publicKey(), thief));
}

} // namespace
} // namespace stockade
