#include "shared/net/secure/known_servers.hpp"
#include "tests/loopback/loopback.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;

constexpr std::chrono::sys_seconds farOff{std::chrono::years(1000)};

class Vouchers : public testing::Test {
protected:
    /// Puts another server on the same port.
    void replaceServer(const Identity& key, std::optional<Voucher> voucher, std::vector<std::string> former = {}) {
        ListenSettings listening{
            .address = net.server->address(), .identity = key, .formerIdentities = std::move(former)};
        if (voucher) listening.voucher = [voucher] { return *voucher; };
        net.server.reset();
        net.server = listenOnUdp(listening);
        net.events.clear();
    }
    PublicKey startMember(std::chrono::sys_seconds until = farOff) {
        const Identity key = Identity::generate();
        replaceServer(key, vouchFor(key.publicKey(), fleet, until));
        return key.publicKey();
    }
    /// Empty if the player does not get in.
    std::string identityOnJoining() {
        return net.join(player).connected() ? net.seen<PeerJoined>().back().identity : "";
    }

    Loopback net;
    Identity fleet = Identity::generate();
    DialSettings player = net.settings();
};

TEST_F(Vouchers, APlayerIsTheSameOnEveryServerOfAFleetAndTheirPinHolds) {
    const ScratchFolder folder;
    player.knownServers = folder / "known_servers";
    // The fleet has taken over the key of a server that stood alone.
    replaceServer(fleet, std::nullopt);
    const std::string identity = identityOnJoining();
    ASSERT_NE(identity, "");
    for (int match = 0; match < 2; ++match) {
        startMember();
        EXPECT_EQ(identityOnJoining(), identity);
    }
    EXPECT_EQ(pinnedFingerprint(player.knownServers, player.server), fingerprintOf(fleet.publicKey()));

    fleet = Identity::generate();
    startMember();
    const LinkFailure failure = net.join(player).link->failure();
    EXPECT_EQ(failure.reason, CloseReason::KeyChanged);
    player.server.fingerprint = failure.fingerprint;
    EXPECT_THAT(identityOnJoining(), testing::AllOf(testing::Ne(""), testing::Ne(identity)));
}

TEST_F(Vouchers, AnAddressMayNameTheFleetOrOneOfItsServers) {
    player.server.fingerprint = fingerprintOf(startMember());
    EXPECT_TRUE(net.join(player).connected());
    startMember();
    EXPECT_EQ(net.join(player).link->failure().reason, CloseReason::KeyChanged);
    player.server.fingerprint = fingerprintOf(fleet.publicKey());
    EXPECT_TRUE(net.join(player).connected());
}

TEST_F(Vouchers, OneForAnotherKeyOrPastItsDateGetsNoCredentials) {
    const Identity key = Identity::generate();
    Voucher prolonged = vouchFor(key.publicKey(), fleet, {});
    prolonged.until = UINT64_MAX;
    for (const Voucher& voucher : {vouchFor(net.identity.publicKey(), fleet, farOff), prolonged}) {
        replaceServer(key, voucher);
        EXPECT_THAT(net.join(player).link->failure().text, HasSubstr("could not prove that it belongs"));
        EXPECT_TRUE(net.events.empty());
    }
    startMember(std::chrono::sys_seconds(std::chrono::years(30)));
    EXPECT_THAT(net.join(player).link->failure().text, HasSubstr("has run out"));
    EXPECT_TRUE(net.events.empty());
}

TEST_F(Vouchers, AJoinFailsIfTheVoucherIsTakenOutOrExchangedOnTheWay) {
    const PublicKey key = startMember();
    for (const auto& shown : {std::optional<Voucher>(), std::optional(vouchFor(key, Identity::generate(), farOff))}) {
        Relay relay;
        relay.fate = [&](Relay::Way, Bytes& datagram) {
            if (std::optional<QueryAnswer> answer = decodeAnswer(datagram)) {
                answer->voucher = shown;
                datagram = encodeAnswer(*answer);
            }
            return std::vector{Duration{}};
        };
        EXPECT_EQ(net.joinThrough(relay).link->failure().reason, CloseReason::Malformed);
        EXPECT_TRUE(net.seen<PeerJoined>().empty());
    }
}

TEST_F(Vouchers, AFingerprintStoredUnderProtocol1StillFindsItsOwner) {
    const Identity key = Identity::generate();
    const std::string former = fingerprintOf(player.identity.publicKey());
    replaceServer(key, vouchFor(key.publicKey(), fleet, farOff), {former});
    EXPECT_EQ(identityOnJoining(), former);
}

TEST_F(Vouchers, TheLongestAnswerWithOneIsStillNoLongerThanAQuery) {
    std::string text;
    for (int each = 0; each < 100; ++each) text += "\U00010400";
    const QueryAnswer answer{.status = {text, text, text, text}, .voucher = vouchFor({}, fleet, farOff)};
    const Bytes bytes = encodeAnswer(answer);
    EXPECT_EQ(bytes.size(), 507U);
    EXPECT_LE(bytes.size(), queryBytes);
    EXPECT_EQ(decodeAnswer(bytes).value().voucher, answer.voucher);
    EXPECT_FALSE(decodeAnswer(ByteView(bytes).first(bytes.size() - 1)));
}

} // namespace
} // namespace stockade
