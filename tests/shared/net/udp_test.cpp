#include "shared/math/random.hpp"
#include "shared/net/known_servers.hpp"
#include "shared/net/status_query.hpp"
#include "tests/loopback/loopback.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>
#include <sched.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#include <fstream>
#include <future>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Joining, TheServerLearnsWhoCameAndWhatTheySaid) {
    Loopback net("", {1, 3});
    DialSettings settings = net.settings();
    settings.protocols = {1, 2};
    const TestClient& client = net.join(settings);

    ASSERT_TRUE(client.connected());
    const PeerJoined joined = net.seen<PeerJoined>().at(0);
    EXPECT_EQ(joined.identity, settings.identity.publicKey());
    EXPECT_EQ(joined.address.ip, IpAddress::Loopback);
    EXPECT_EQ(joined.hello, bytesOf("hello"));
    EXPECT_EQ(joined.protocol, 2);
    EXPECT_EQ(client.link->protocol(), 2);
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
    Loopback net("", {5, 6});
    net.server->publish({.version = "2.0.0"});
    DialSettings settings = net.settings();
    const LinkFailure older = net.join(settings).link->failure();
    EXPECT_EQ(older.reason, CloseReason::OtherVersion);
    EXPECT_THAT(older.text, HasSubstr("version 2.0.0. Update your game"));
    settings.protocols = {7, 7};
    EXPECT_THAT(net.join(settings).link->failure().text, HasSubstr("Its host must update"));
}

TEST(Joining, TheServerChecksTheVersionItself) {
    Loopback net("", {5, 6});
    net.connectByHand().link->sendInTheClear(makeOffer(EphemeralKey(), 4));
    ASSERT_TRUE(net.until([&] { return !net.events.empty(); }));
    EXPECT_EQ(net.seen<PeerRefused>().at(0).reason, CloseReason::OtherVersion);
}

TEST(Joining, AFullServerStillHearsWhoIsAsking) {
    Loopback net("", {}, 1);
    const DialSettings holder = net.settings();
    net.join(holder);
    net.server->publish({.full = true});

    EXPECT_TRUE(net.join(holder).connected());
    const TestClient& stranger = net.join(net.settings());
    net.server->close(net.lastPeer(), CloseReason::Full, "All 1 seats are taken.");
    ASSERT_TRUE(net.until([&] { return stranger.closed(); }));
    EXPECT_EQ(stranger.link->failure().text, "The server is full. All 1 seats are taken.");
}

TEST(Joining, ACrowdFromOneAddressAllGetsIn) {
    constexpr int crowd = 300;
    Loopback net("sesame", {}, crowd);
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
    const Digest overheard = net.joinByHand().transcript;
    HandmadeEnd& thief = net.agreeByHand();
    thief.link->sendMessage(Channel::Control, bytesOf("early"));
    thief.link->sendFrame(FrameType::Proof, makeProof(overheard, Identity::generate(), {}, {}));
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

TEST(Passwords, AreAskedForAndChecked) {
    Loopback net("caf\u00E9");
    DialSettings settings = net.settings();
    EXPECT_EQ(net.join(settings).link->failure().reason, CloseReason::PasswordNeeded);
    settings.password = Password("cafe");
    EXPECT_EQ(net.join(settings).link->failure().reason, CloseReason::WrongPassword);
    EXPECT_TRUE(net.seen<PeerJoined>().empty());
    settings.password = Password("cafe\u0301");
    EXPECT_TRUE(net.join(settings).connected());
}

TEST(Passwords, AClientThatSkipsTheCheckIsRefused) {
    Loopback net("sesame");
    net.joinByHand().link->sendMessage(Channel::Control, bytesOf("let me in"));
    net.skip(0s);
    ASSERT_EQ(net.events.size(), 1);
    EXPECT_EQ(net.seen<PeerRefused>().at(0).reason, CloseReason::WrongPassword);
}

TEST(Passwords, GuessingIsSlowedAndTheGuesserToldWhy) {
    Loopback net("sesame");
    net.frozen = Instant{};
    for (int guess = 0; guess < 10; ++guess) net.joinByHand();
    DialSettings settings = net.settings();
    settings.password = Password("sesame");
    EXPECT_EQ(net.join(settings).link->failure().reason, CloseReason::TooManyAttempts);
    net.skip(6s);
    EXPECT_TRUE(net.join(settings).connected());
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

TEST(Messages, ReliableOnesArriveOnceAndInOrderOverABadLink) {
    Loopback net;
    Relay relay;
    Random dice(3);
    relay.fate = [&](Relay::Way, Bytes&) {
        std::vector<Duration> copies(dice.chance(0.15F) ? 0 : 1 + dice.below(2));
        for (Duration& delay : copies) delay = dice.below(10) * 1ms;
        return copies;
    };
    const TestClient& client = net.joinThrough(relay);
    std::map<Channel, std::vector<Bytes>> sent;
    for (int each = 0; each < 60; ++each) {
        const Channel channel = dice.chance(0.5F) ? Channel::Control : Channel::Bulk;
        const std::size_t size = each % 20 == 0 ? maxMessageBytes : dice.below(3) * dice.below(900);
        net.server->send(net.lastPeer(), channel, sent[channel].emplace_back(size, each));
        client.link->send(channel, sent[channel].back());
    }
    ASSERT_TRUE(net.until([&] { return client.received.size() == 60 && net.events.size() == 61; }));

    std::map<Channel, std::vector<Bytes>> down;
    std::map<Channel, std::vector<Bytes>> up;
    for (const ReceivedMessage& message : client.received) down[message.channel].push_back(message.bytes);
    for (const PeerMessage& message : net.seen<PeerMessage>()) up[message.channel].push_back(message.bytes);
    EXPECT_TRUE(down == sent);
    EXPECT_TRUE(up == sent);
}

TEST(Messages, ADownloadDoesNotHoldUpChat) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    for (int chunk = 0; chunk < 100; ++chunk) net.server->send(net.lastPeer(), Channel::Bulk, Bytes(16000));
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("hi"));
    ASSERT_TRUE(net.until([&] { return client.received.size() == 101; }));
    const auto chat = std::find_if(client.received.begin(), client.received.end(),
                                   [](const ReceivedMessage& message) { return message.channel == Channel::Control; });
    EXPECT_LE(chat - client.received.begin(), 4);
}

TEST(Messages, NothingTravelsInTheClear) {
    Loopback net("open sesame");
    Relay relay;
    const TestClient& client = net.joinThrough(relay, "open sesame");
    for (const Channel channel : {Channel::Control, Channel::Bulk, Channel::Unreliable}) {
        client.link->send(channel, bytesOf("a secret"));
        net.server->send(net.lastPeer(), channel, bytesOf("a secret"));
    }
    ASSERT_TRUE(net.until([&] { return client.received.size() == 3 && net.events.size() == 4; }));

    const PublicKey player = net.seen<PeerJoined>()[0].identity;
    std::string capture;
    for (const auto& way : {relay.up, relay.down}) {
        for (const Bytes& datagram : way) capture.append(datagram.begin(), datagram.end());
    }
    EXPECT_THAT(capture, HasSubstr("STKQ"));
    for (const std::string& secret : {std::string("hello"), std::string("a secret"), std::string("open sesame"),
                                      std::string(player.begin(), player.end())}) {
        EXPECT_EQ(capture.find(secret), std::string::npos);
    }
}

TEST(Messages, WhatFailsToOpenDisconnectsNobody) {
    Loopback net;
    HandmadeEnd& client = net.joinByHand();
    for (const Channel channel : {Channel::Control, Channel::Bulk, Channel::Unreliable}) {
        for (const std::size_t size : {1, 17, 18, 500}) client.sendUnsealed(channel, Bytes(size, 0));
        client.link->sendMessage(channel, bytesOf("real"));
    }
    client.link->sendFrame(FrameType{200}, bytesOf("from a later version"));
    ASSERT_TRUE(net.until([&] { return net.seen<PeerMessage>().size() == 3; }));
    net.skip(0s);
    EXPECT_EQ(net.events.size(), 4);
    for (const PeerMessage& message : net.seen<PeerMessage>()) EXPECT_EQ(message.bytes, bytesOf("real"));
}

TEST(Messages, AReplayThatGetsPastEnetIsDropped) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    ASSERT_TRUE(net.until([&, calm = net.now() + 100ms] { return net.now() > calm; }));
    client.link->send(Channel::Unreliable, Bytes(300, 1));
    ASSERT_TRUE(net.until([&] { return net.seen<PeerMessage>().size() == 1; }));

    Bytes replay =
        *std::find_if(relay.up.rbegin(), relay.up.rend(), [](const Bytes& each) { return each.size() > 300; });
    const std::size_t enetSequence = replay.size() - 300 - sealBytes - 3;
    replay[enetSequence] += 100;
    relay.back->host.sendRaw(net.server->address(), replay);
    client.link->send(Channel::Unreliable, bytesOf("next"));
    ASSERT_TRUE(net.until([&] { return net.seen<PeerMessage>().size() >= 2; }));
    EXPECT_EQ(net.seen<PeerMessage>()[1].bytes, bytesOf("next"));
}

TEST(Messages, LossIsMeasured) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    int count = 0;
    relay.fate = [&](Relay::Way, Bytes& datagram) {
        return std::vector<Duration>(datagram.size() > 200 && ++count % 4 == 0 ? 0 : 1);
    };
    for (int each = 0; each < 200; ++each) {
        net.server->send(net.lastPeer(), Channel::Unreliable, Bytes(200));
        net.turn();
    }
    EXPECT_NEAR(client.link->quality().loss, 0.25, 0.02);
    EXPECT_EQ(net.server->quality(net.lastPeer()).loss, 0);
}

TEST(Messages, TrafficIsCountedInUdpPayload) {
    Loopback net;
    Relay relay;
    const TestClient& client = net.joinThrough(relay);
    std::size_t bytes = 0;
    for (const Bytes& datagram : relay.down) bytes += datagram.size();
    EXPECT_EQ(net.server->traffic().bytesOut, bytes);
    EXPECT_EQ(client.link->traffic().bytesIn, bytes);
    EXPECT_EQ(client.link->traffic().datagramsOut, relay.up.size());
}

TEST(Closing, TheReasonFollowsWhatWasSentAndIsSafeToShow) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("last words"));
    net.server->close(net.lastPeer(), CloseReason::Kicked, "Be\nnice\x1B[2J");
    net.server->send(net.lastPeer(), Channel::Control, bytesOf("too late"));
    ASSERT_TRUE(net.until([&] { return client.closed(); }));
    EXPECT_EQ(client.received.size(), 1);
    EXPECT_EQ(client.link->failure().reason, CloseReason::Kicked);
    EXPECT_EQ(client.link->failure().text, "You were kicked from the server. Be nice[2J");
    EXPECT_TRUE(net.seen<PeerLeft>().empty());
}

TEST(Closing, LingeringEndsOnceEveryoneHasHeard) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    net.server->close(net.lastPeer(), CloseReason::Shutdown, {});
    const Instant deadline = Instant::clock::now() + 60s;
    auto lingering = std::async(std::launch::async, [&] { net.server->linger(deadline); });
    while (lingering.wait_for(1ms) != std::future_status::ready) EXPECT_TRUE(client.link->receive(net.now()).empty());
    EXPECT_LT(Instant::clock::now(), deadline);
    EXPECT_EQ(client.link->failure().reason, CloseReason::Shutdown);
}

TEST(Closing, AClientThatLeavesSaysSo) {
    Loopback net;
    net.join(net.settings());
    net.clients.clear();
    ASSERT_TRUE(net.until([&] { return !net.seen<PeerLeft>().empty(); }));
    EXPECT_EQ(net.seen<PeerLeft>()[0].reason, CloseReason::Left);
}

TEST(Closing, PingsKeepAQuietConnectionAlive) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    for (int round = 0; round < 3; ++round) {
        net.skip(3s);
        ASSERT_TRUE(net.until([&, end = net.now() + 700ms] { return net.now() > end; }));
    }
    EXPECT_TRUE(client.connected());
    EXPECT_TRUE(net.seen<PeerLeft>().empty());
}

TEST(Closing, AFloodOfMessagesIsCutOff) {
    Loopback net;
    const TestClient& client = net.join(net.settings());
    ASSERT_TRUE(net.until([&] {
        for (int each = 0; each < 200; ++each) client.link->send(Channel::Unreliable, {});
        return client.closed();
    }));
    EXPECT_EQ(client.link->failure().reason, CloseReason::TooFast);
    EXPECT_EQ(net.seen<PeerLeft>().at(0).reason, CloseReason::TooFast);
}

TEST(Closing, APeerThatTakesNothingIsCutOff) {
    Loopback net;
    net.join(net.settings());
    const Bytes chunk(maxMessageBytes);
    for (std::size_t sent = 0; sent <= maxBacklogBytes; sent += chunk.size()) {
        net.server->send(net.lastPeer(), Channel::Bulk, chunk);
    }
    net.turn();
    EXPECT_EQ(net.seen<PeerLeft>().at(0).reason, CloseReason::TooSlow);
}

TEST(Waiting, EndsAtTheDeadlineOrForADescriptorOrADatagram) {
    const Loopback net;
    const Instant soon = Instant::clock::now() + 20ms;
    net.server->wait(soon, {});
    EXPECT_GE(Instant::clock::now(), soon);

    const Instant late = soon + 60s;
    const int ready = eventfd(1, EFD_CLOEXEC);
    net.server->wait(late, {&ready, 1});
    close(ready);
    PlainSocket().host.sendRaw(net.server->address(), encodeQuery(1));
    net.server->wait(late, {});
    EXPECT_LT(Instant::clock::now(), late);
}

TEST(Status, IsAnsweredOnTheGamePort) {
    Loopback net("sesame");
    net.server->publish({.name = "Our village", .players = 3});
    ServerAddress address = net.settings().server;
    const auto ask = [&] {
        auto asking = std::async(std::launch::async, [&] { return queryStatus(address, 60s); });
        EXPECT_TRUE(net.until([&] { return asking.wait_for(0s) == std::future_status::ready; }));
        return asking.get().status;
    };
    const ServerStatus expected{
        .name = "Our village", .players = 3, .needsPassword = true, .key = net.identity.publicKey()};
    EXPECT_EQ(ask(), expected);
    address.fingerprint = std::string(32, '0');
    EXPECT_THAT(ask, ThrowsMessage<std::runtime_error>(HasSubstr("has changed")));
}

TEST(Status, SilenceIsAnError) {
    const PlainSocket deaf;
    const auto ask = [&] { return queryStatus({"127.0.0.1", deaf.host.address().port}, 50ms); };
    EXPECT_THAT(ask, ThrowsMessage<std::runtime_error>(HasSubstr("No answer from 127.0.0.1")));
}

TEST(Status, ABrowserForgetsAServerThatStopsAnswering) {
    Loopback net;
    ServerBrowser browser;
    const ServerAddress address = net.settings().server;
    browser.watch(address);
    ASSERT_TRUE(net.until([&] {
        browser.update(net.now());
        return browser.find(address) != nullptr;
    }));
    net.server.reset();
    browser.update(net.now());
    browser.update(net.now() + 5s);
    EXPECT_EQ(browser.find(address), nullptr);
    EXPECT_TRUE(browser.onLan().empty());
}

/// So that no broadcast leaves the test.
bool enterOwnNetworkNamespace() {
    const uid_t user = geteuid();
    if (unshare(user == 0 ? CLONE_NEWNET : CLONE_NEWNET | CLONE_NEWUSER) != 0) return false;
    return user == 0 || (std::ofstream("/proc/self/uid_map") << "0 " << user << " 1" << std::flush).good();
}

void findServersOnTheLan() {
    ASSERT_EQ(std::system("PATH=$PATH:/usr/sbin; ip link add lan1 type veth peer name lan2 && ip link set lo up && "
                          "ip address add 10.7.1.1/24 dev lan1 && ip link set lan1 up && "
                          "ip address add 10.7.2.1/24 dev lan2 && ip link set lan2 up"),
              0);
    Loopback net;
    const auto second = listenOnUdp({{IpAddress::Any, defaultPort + 1}, net.identity});
    net.server = listenOnUdp({{IpAddress::Any, defaultPort}, net.identity});
    net.server->publish({.name = "first"});
    second->publish({.name = "second"});
    ServerBrowser browser;
    browser.watchLan();
    ASSERT_TRUE(net.until([&] {
        browser.update(net.now());
        return second->receive(net.now()).empty() && browser.onLan().size() >= 2;
    }));
    const std::vector<FoundServer> found = browser.onLan();
    ASSERT_EQ(found.size(), 2);
    const FoundServer& first = found[found[0].status.name == "first" ? 0 : 1];
    EXPECT_THAT(toString(first.address), testing::MatchesRegex("10\\.7\\.[12]\\.1:7777"));
    EXPECT_TRUE(net.join({first.address, Identity::generate()}).connected());
    // No resolver takes an empty label, and from here none can be reached.
    EXPECT_EQ(net.join({{"no..such"}, Identity::generate()}).link->failure().reason, CloseReason::UnknownHost);
}

TEST(Lan, EachServerIsFoundOnceAndCanBeJoined) {
    constexpr int notAllowed = 77;
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        if (!enterOwnNetworkNamespace()) _exit(notAllowed);
        findServersOnTheLan();
        std::fflush(stdout);
        _exit(HasFailure() ? 1 : 0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (WEXITSTATUS(status) == notAllowed) GTEST_SKIP() << "this user may not make a network namespace";
    EXPECT_EQ(status, 0);
}

} // namespace
} // namespace stockade
