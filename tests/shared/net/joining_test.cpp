#include "shared/net/secure/known_servers.hpp"
#include "tests/loopback/loopback.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Joining, TheServerLearnsWhoCameAndWhatTheySaid) {
    Loopback net;
    const DialSettings settings = net.settings();
    const TestClient& client = net.join(settings);

    ASSERT_TRUE(client.connected());
    const PeerJoined joined = net.seen<PeerJoined>().at(0);
    EXPECT_EQ(joined.identity, fingerprintOf(settings.identity.forServer(net.identity.publicKey()).publicKey()));
    EXPECT_EQ(joined.address.ip, IpAddress::Loopback);
    EXPECT_EQ(joined.hello, bytesOf("hello"));
}

TEST(Joining, AServerMayBeNamed) {
    Loopback net;
    DialSettings settings = net.settings();
    settings.server.host = "127.1"; // Only the resolver reads this form, and it needs no hosts file or DNS for it.
    EXPECT_TRUE(net.join(settings).connected());
}

TEST(Joining, APortInUseIsNamed) {
    const Loopback net;
    const auto listenAgain = [&] { return listenOnUdp({net.server->address(), net.identity}); };
    EXPECT_THAT(listenAgain, ThrowsMessage<std::system_error>(HasSubstr(std::to_string(net.server->address().port))));
}

TEST(Joining, SilenceIsExplainedWithinFiveSeconds) {
    const PlainSocket deaf;
    const Instant start;
    const auto client = udpDialer({{"127.0.0.1", deaf.host.address().port}, Identity::generate()})({}, start);
    EXPECT_TRUE(client->receive(start + 3s).empty());
    EXPECT_EQ(client->progress(), LinkProgress::Searching);
    EXPECT_TRUE(client->receive(start + 4500ms).empty());
    EXPECT_EQ(client->failure().reason, CloseReason::NoAnswer);
    EXPECT_THAT(client->failure().text, HasSubstr(toString(deaf.host.address())));
}

TEST(Joining, AnotherVersionSaysWhoMustUpdate) {
    for (const int protocol : {protocolVersion - 1, protocolVersion + 1}) {
        Loopback net;
        net.server->setStatus({.version = "7.0.0"});
        Relay relay;
        relay.fate = [&](Relay::Way, Bytes& datagram) {
            if (std::optional<QueryAnswer> answer = decodeAnswer(datagram)) {
                answer->status.protocol = static_cast<std::uint16_t>(protocol);
                datagram = encodeAnswer(*answer);
            }
            return std::vector{Duration{}};
        };
        const LinkFailure failure = net.joinThrough(relay).link->failure();
        EXPECT_EQ(failure.reason, CloseReason::OtherVersion);
        EXPECT_THAT(failure.text,
                    HasSubstr(protocol > protocolVersion ? "7.0.0. Update your game" : "host must update"));
    }
}

TEST(Joining, TheServerChecksTheVersionItself) {
    Loopback net;
    net.connectByHand().link->sendInTheClear(makeOffer(EphemeralKey(), 1));
    ASSERT_TRUE(net.until([&] { return !net.events.empty(); }));
    EXPECT_EQ(net.seen<PeerRefused>().at(0).reason, CloseReason::OtherVersion);
}

TEST(Joining, AFullServerStillHearsWhoIsAsking) {
    Loopback net("", 1);
    const DialSettings holder = net.settings();
    net.join(holder);
    net.server->setStatus({.full = true});

    EXPECT_TRUE(net.join(holder).connected());
    const TestClient& stranger = net.join(net.settings());
    net.server->close(net.lastPeer(), CloseReason::Full, "All 1 seats are taken.");
    ASSERT_TRUE(net.until([&] { return stranger.closed(); }));
    EXPECT_EQ(stranger.link->failure().text, "The server is full. All 1 seats are taken.");
}

TEST(Joining, ACrowdFromOneAddressAllGetsIn) {
    constexpr int crowd = 300;
    Loopback net("sesame", crowd);
    const Password password("sesame");
    for (int each = 0; each < crowd; ++each) {
        DialSettings settings = net.settings();
        settings.password = password;
        net.dial(udpDialer(settings));
    }
    ASSERT_TRUE(net.until([&] { return net.events.size() == crowd; }));
    EXPECT_EQ(net.seen<PeerJoined>().size(), crowd);
}

TEST(Joining, TheHelloHasALimit) {
    Loopback net;
    const Dialer dialer = udpDialer(net.settings());
    EXPECT_THROW(net.dial(dialer, std::string(maxHelloBytes + 1, 'h')), std::length_error);
    net.dial(dialer, std::string(maxHelloBytes, 'h'));
    ASSERT_TRUE(net.until([&] { return !net.events.empty(); }));
    EXPECT_EQ(net.seen<PeerJoined>().at(0).hello.size(), maxHelloBytes);
}

TEST(Joining, AServerThatStaysBusyIsGivenUpOn) {
    Loopback net;
    net.frozen = Instant{};
    Relay relay;
    relay.fate = [](Relay::Way, Bytes& datagram) {
        if (std::optional<QueryAnswer> answer = decodeAnswer(datagram)) {
            answer->status.busy = true;
            datagram = encodeAnswer(*answer);
        }
        return std::vector{Duration{}};
    };
    net.relay = &relay;
    const TestClient& client = net.dial(udpDialer({{"127.0.0.1", relay.front.host.address().port}, net.identity}));
    for (int second = 0; second < 29; ++second) net.skip(1s);
    EXPECT_EQ(client.link->progress(), LinkProgress::Searching);
    net.skip(1s);
    EXPECT_EQ(client.link->failure().reason, CloseReason::Busy);
}

TEST(Joining, NothingCountsBeforeTheProofOrWithAStolenOne) {
    Loopback net;
    const Digest overheard = net.joinByHand().agreement.transcript;
    HandmadeEnd& thief = net.agreeByHand();
    thief.link->sendMessage(Channel::Control, bytesOf("early"));
    thief.agreement.transcript = overheard;
    thief.sendProof();
    ASSERT_TRUE(net.until([&] { return net.events.size() > 1; }));
    EXPECT_EQ(std::get<PeerRefused>(net.events[1]).reason, CloseReason::Malformed);
}

TEST(Joining, AMalformedOfferCostsOnlyItsSender) {
    Loopback net;
    const TestClient& bystander = net.join(net.settings());
    net.connectByHand().link->sendInTheClear(bytesOf("GET / HTTP/1.1"));
    ASSERT_TRUE(net.until([&] { return !net.seen<PeerRefused>().empty(); }));
    EXPECT_EQ(net.seen<PeerRefused>()[0].reason, CloseReason::Malformed);
    bystander.link->send(Channel::Control, bytesOf("still here"));
    EXPECT_TRUE(net.until([&] { return !net.seen<PeerMessage>().empty(); }));
}

TEST(Identities, EachServerKnowsAPlayerByAKeyOfItsOwn) {
    const Identity player = Identity::generate();
    const auto identityOn = [&](Loopback& net) {
        net.join({{"127.0.0.1", net.server->address().port}, player});
        return net.seen<PeerJoined>().back().identity;
    };
    Loopback one;
    Loopback other;
    const std::string first = identityOn(one);
    EXPECT_EQ(identityOn(one), first);
    EXPECT_NE(identityOn(other), first);
    EXPECT_NE(first, fingerprintOf(player.publicKey()));
}

TEST(Identities, AFingerprintStoredUnderProtocol1StillFindsItsOwner) {
    const std::string stored = "7849ac3049680be1ef762efe0d36e017";
    Loopback net;
    net.server = listenOnUdp({.address = {IpAddress::Loopback, 0},
                              .identity = net.identity,
                              .formerIdentities = {std::string(32, '0'), stored}});
    DialSettings settings = net.settings();
    net.join(settings);
    EXPECT_EQ(net.seen<PeerJoined>().at(0).identity,
              fingerprintOf(settings.identity.forServer(net.identity.publicKey()).publicKey()));
    settings.identity = Identity::loadOrCreate(fixture("net/key-1"));
    net.join(settings);
    EXPECT_EQ(net.seen<PeerJoined>().at(1).identity, stored);
}

TEST(Pinning, AFingerprintInTheAddressIsInsistedOn) {
    Loopback net;
    DialSettings settings = net.settings();
    settings.server.fingerprint = fingerprintOf(settings.identity.publicKey());
    EXPECT_EQ(net.join(settings).link->failure().reason, CloseReason::KeyChanged);
    EXPECT_TRUE(net.events.empty());
    settings.server.fingerprint = fingerprintOf(net.identity.publicKey());
    EXPECT_TRUE(net.join(settings).connected());
}

TEST(Pinning, AChangedKeyIsExplainedAndCanBeAccepted) {
    const ScratchFolder folder;
    Loopback net;
    DialSettings settings = net.settings();
    settings.knownServers = folder / "known_servers";
    ASSERT_TRUE(net.join(settings).connected());
    EXPECT_EQ(pinnedFingerprint(settings.knownServers, settings.server), fingerprintOf(net.identity.publicKey()));

    const Identity other = Identity::generate();
    const Endpoint address = net.server->address();
    net.server.reset();
    net.server = listenOnUdp({address, other});
    const LinkFailure failure = net.join(settings).link->failure();
    EXPECT_EQ(failure.reason, CloseReason::KeyChanged);
    EXPECT_EQ(failure.fingerprint, fingerprintOf(other.publicKey()));

    DialSettings accepting = settings;
    accepting.server = parseServerAddress(failure.text.substr(failure.text.rfind(' ')));
    EXPECT_TRUE(net.join(accepting).connected());
    EXPECT_TRUE(net.join(settings).connected());
}

TEST(Pinning, ARejoinInsistsOnTheSameKeyWithoutAnyFile) {
    Loopback net;
    const Dialer dialer = udpDialer(net.settings());
    const TestClient& first = net.dial(dialer);
    ASSERT_TRUE(net.until([&] { return first.connected(); }));
    const Endpoint address = net.server->address();
    net.server.reset();
    net.server = listenOnUdp({address, Identity::generate()});
    const TestClient& second = net.dial(dialer);
    ASSERT_TRUE(net.until([&] { return second.closed(); }));
    EXPECT_EQ(second.link->failure().reason, CloseReason::KeyChanged);
}

TEST(Pinning, ClaimingAnotherServersKeyIsNotEnough) {
    Loopback net;
    Relay relay;
    const PublicKey claimed = Identity::generate().publicKey();
    relay.fate = [&](Relay::Way, Bytes& datagram) {
        if (std::optional<QueryAnswer> answer = decodeAnswer(datagram)) {
            answer->status.key = claimed;
            datagram = encodeAnswer(*answer);
        }
        return std::vector{Duration{}};
    };
    EXPECT_THAT(net.joinThrough(relay).link->failure().text, HasSubstr("could not prove"));
    EXPECT_TRUE(net.seen<PeerJoined>().empty());
}

} // namespace
} // namespace stockade
