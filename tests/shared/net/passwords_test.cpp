#include "shared/world/errors/bad_input.hpp"
#include "tests/loopback/loopback.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A real client with the password "sesame", which has sent its proof to a server that is driven by hand.
struct ServedByHand {
    explicit ServedByHand(std::string_view serversPassword) {
        turnUntil([this] { return server.query.has_value(); });
        const ServerStatus status{.protocol = protocolVersion, .needsPassword = true, .key = identity.publicKey()};
        server.host.sendRaw({server.query->first}, encodeAnswer({.token = server.query->second, .status = status}));
        turnUntil([this] { return !server.payloads.empty(); });
        challenge = answerOffer(server.payloads[0], EphemeralKey(), identity, Password(serversPassword)).value();
        server.link->sendInTheClear(challenge.message);
        server.link->startSealing(challenge.agreement.keys);
        turnUntil([this] { return server.payloads.size() == 2; });
        frame = Cipher(challenge.agreement.keys).open(Channel::Control, server.payloads[1]).value();
    }

    void turnUntil(const std::function<bool()>& condition) {
        ASSERT_TRUE(keepTrying([&] {
            for (ReceivedMessage& message : client.link->receive(now)) client.received.push_back(std::move(message));
            server.turn(now);
            return condition();
        }));
    }

    /// Returns once the client's ENet has it.
    void sendAheadOfTheWelcome() {
        server.link->sendMessage(Channel::Bulk, bytesOf("early"));
        server.host.flush();
        turnUntil([this] { return server.peer().reliableDataInTransit == 0; });
    }

    Instant now;
    Identity identity = Identity::generate();
    HandmadeEnd server;
    TestClient client{
        udpDialer({{"127.0.0.1", server.host.address().port}, Identity::generate(), Password("sesame")})({}, now)};
    Challenge challenge;
    Bytes frame; ///< The client's first sealed one.
};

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

TEST(Passwords, SpaceAroundThemDoesNotCountAtEitherEnd) {
    Loopback net("open sesame \r\n");
    DialSettings settings = net.settings();
    for (const char* typed : {"open sesame", "\u00A0open sesame\t"}) {
        settings.password = Password(typed);
        EXPECT_TRUE(net.join(settings).connected());
    }
    settings.password = Password("opensesame");
    EXPECT_EQ(net.join(settings).link->failure().reason, CloseReason::WrongPassword);
}

TEST(Passwords, ALongOneCountsToItsEnd) {
    const std::string stem(1000, 'x');
    Loopback net(stem + "a");
    DialSettings settings = net.settings();
    settings.password = Password(stem + "b");
    EXPECT_EQ(net.join(settings).link->failure().reason, CloseReason::WrongPassword);
    settings.password = Password(stem + "a");
    EXPECT_TRUE(net.join(settings).connected());
}

TEST(Passwords, OneThatIsBlankOrCannotBeTypedStartsNoServer) {
    EXPECT_THAT([] { const Loopback net(" \t"); }, ThrowsMessage<BadInput>(HasSubstr("white space")));
    EXPECT_THAT([] { const Loopback net("caf\xE9"); }, ThrowsMessage<BadInput>(HasSubstr("UTF-8")));
}

TEST(Passwords, AGuessCountsThoughItsMakerLeavesAtOnce) {
    Loopback net("sesame");
    net.frozen = Instant{};
    for (int guess = 0; guess < 10; ++guess) {
        HandmadeEnd& guesser = net.agreeByHand();
        guesser.sendProof(std::to_string(guess));
        guesser.link->sendFrame(FrameType::Close, encodeCloseFrame(CloseReason::Left, {}));
    }
    net.agreeByHand().sendProof("sesame");
    ASSERT_TRUE(net.until([&] { return net.events.size() == 11; }));
    EXPECT_EQ(std::get<PeerRefused>(net.events.back()).reason, CloseReason::TooManyAttempts);
}

TEST(Passwords, PastTheLimitNoRefusalTellsTheRightOneFromTheWrong) {
    Loopback net("sesame");
    net.frozen = Instant{};
    for (int guess = 0; guess < 10; ++guess) net.joinByHand();
    HandmadeEnd& guesser = net.agreeByHand();
    const Proof malformed = makeProof(guesser.agreement, EphemeralKey(), Password("sesame"), bytesOf("?")).value();
    guesser.link->sendFrame(FrameType::Proof, malformed.message);
    ASSERT_TRUE(net.until([&] { return net.events.size() == 11; }));
    EXPECT_EQ(std::get<PeerRefused>(net.events.back()).reason, CloseReason::TooManyAttempts);
}

TEST(Passwords, AServerThatAsksForNoneIsNotJoinedWithOne) {
    Loopback net;
    DialSettings settings = net.settings();
    settings.password = Password("sesame");
    EXPECT_EQ(net.join(settings).link->failure().reason, CloseReason::NoPasswordAsked);
    EXPECT_TRUE(net.events.empty());
    settings.password = {};
    EXPECT_TRUE(net.join(settings).connected());
}

TEST(Passwords, NorIsOneThatComesBackWithoutIt) {
    Loopback net("sesame");
    DialSettings settings = net.settings();
    settings.password = Password("sesame");
    const Dialer dialer = udpDialer(settings);
    const TestClient& first = net.dial(dialer);
    ASSERT_TRUE(net.until([&] { return first.connected(); }));
    const Endpoint address = net.server->address();
    net.server.reset();
    net.server = listenOnUdp({address, net.identity});
    const TestClient& second = net.dial(dialer);
    ASSERT_TRUE(net.until([&] { return second.closed(); }));
    EXPECT_EQ(second.link->failure().reason, CloseReason::NoPasswordAsked);
}

TEST(Passwords, NorOneThatOnlySaysThatItAsks) {
    const ServedByHand skipping("");
    EXPECT_EQ(skipping.client.link->failure().reason, CloseReason::NoPasswordAsked);
    EXPECT_EQ(FrameType{skipping.frame.at(0)}, FrameType::Close);
}

TEST(Passwords, AServerCannotPretendToKnowOne) {
    ServedByHand impostor("a guess");
    impostor.sendAheadOfTheWelcome();
    impostor.server.link->sendFrame(FrameType::Welcome, CpaceTag{});
    impostor.turnUntil([&] { return impostor.client.closed(); });
    EXPECT_THAT(impostor.client.link->failure().text, HasSubstr("could not prove that it knows the password"));
    EXPECT_TRUE(impostor.client.received.empty());
}

TEST(Passwords, AServerThatFallsSilentGetsNoSecondGuess) {
    ServedByHand impostor("a guess");
    impostor.turnUntil([&] {
        impostor.now += 2 * silenceLimit;
        return impostor.client.link->progress() != LinkProgress::Handshaking;
    });
    EXPECT_EQ(impostor.client.link->failure().reason, CloseReason::Lost);
}

TEST(Passwords, AMessageThatOvertakesTheWelcomeWaitsForIt) {
    ServedByHand real("sesame");
    real.sendAheadOfTheWelcome();
    EXPECT_FALSE(real.client.connected());
    EXPECT_TRUE(real.client.received.empty());
    real.server.link->sendFrame(FrameType::Welcome,
                                openProof(ByteView(real.frame).subspan(1), real.challenge).value().welcome);
    real.turnUntil([&] { return real.client.connected(); });
    EXPECT_EQ(real.client.received.at(0).bytes, bytesOf("early"));
}

} // namespace
} // namespace stockade
