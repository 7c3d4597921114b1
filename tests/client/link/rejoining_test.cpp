// When a client that has been cut off dials again, and what it finds.
#include "client/link/replay.hpp"
#include "tests/client/playtest/playtest.hpp"
#include "tests/support/test_files.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr LinkConditions outage{.loss = 1};

TEST(Rejoining, AnOutageEndsInTheSameCharacter) {
    Playtest test(openGround(40, 23), badLink);
    Tester& ada = test.join(1);
    test.join(2);
    const Serial character = ada.scene().own->serial;
    test.network.setConditions(1, outage);
    test.run(40);
    EXPECT_EQ(ada.link.state(), LinkState::Rejoining);
    EXPECT_TRUE(ada.link.scene()) << "the last scene stays on screen";

    test.network.setConditions(1, badLink);
    ASSERT_TRUE(test.runUntil([&] { return ada.link.state() == LinkState::Playing; }, 8));
    EXPECT_EQ(ada.scene().own->serial, character);
    EXPECT_EQ(ada.link.totals().rejoins, 1U);
    EXPECT_EQ(ada.link.totals().charactersKept, 1U);

    const float before = test.arena()[ada.seat()].position.x;
    ada.held.setMove({1, 0});
    test.run(1);
    EXPECT_GT(test.arena()[ada.seat()].position.x, before + 100);
}

TEST(Rejoining, IntoAnotherMatchKeepsNoCharacter) {
    Playtest test(openGround(9, 9));
    Tester& ada = test.join(1);
    test.network.setConditions(outage);
    test.run(10);
    test.startMatch(openGround(9, 9));
    test.network.setConditions({});
    test.run(6);
    EXPECT_EQ(ada.link.totals().rejoins, 1U);
    EXPECT_EQ(ada.link.totals().charactersKept, 0U);
}

TEST(Rejoining, IsGivenUpAfterTwoMinutes) {
    Playtest test(openGround(9, 9));
    Tester& ada = test.join(1);
    test.network.setConditions(outage);
    test.run(120);
    EXPECT_EQ(ada.link.state(), LinkState::Rejoining);
    test.run(15);
    EXPECT_EQ(ada.link.state(), LinkState::Failed);
    EXPECT_EQ(ada.link.failure().reason, CloseReason::Lost);
}

/// Tells a player of a shutdown, and then answers nobody.
void shutDownOn(Playtest& test, int player) {
    test.transport().close(test.peerOf(player), CloseReason::Shutdown, {});
    test.run(0.2F);
    test.network.setConditions(outage);
}

TEST(Rejoining, AShutdownIsWaitedOutForLongerThanAnOutage) {
    Playtest test(openGround(9, 9));
    Tester& ada = test.join(1);
    const Serial character = ada.scene().own->serial;
    shutDownOn(test, 1);
    test.run(280);
    EXPECT_EQ(ada.link.state(), LinkState::Rejoining);
    EXPECT_TRUE(ada.link.awaitingRestart());

    test.network.setConditions({});
    ASSERT_TRUE(test.runUntil([&] { return ada.link.state() == LinkState::Playing; }, 8));
    EXPECT_EQ(ada.scene().own->serial, character);

    test.network.setConditions(outage);
    test.run(10);
    EXPECT_EQ(ada.link.state(), LinkState::Rejoining);
    EXPECT_FALSE(ada.link.awaitingRestart()) << "this time it was told nothing";
}

TEST(Rejoining, AServerThatStaysDownIsGivenUpOnAfterFiveMinutes) {
    Playtest test(openGround(9, 9));
    Tester& ada = test.join(1);
    shutDownOn(test, 1);
    test.run(306);
    EXPECT_EQ(ada.link.state(), LinkState::Failed);
    EXPECT_FALSE(ada.link.awaitingRestart());
    EXPECT_EQ(ada.link.failure().text, "The server has shut down. It did not come back within five minutes.");
}

TEST(Rejoining, ARefusalAfterARestartIsFinalAndGivesItsOwnReason) {
    Playtest test(openGround(9, 9));
    Tester& ada = test.join(1);
    const PeerId first = test.peerOf(1);
    test.transport().close(first, CloseReason::Shutdown, {});
    ASSERT_TRUE(test.runUntil([&] { return test.peerOf(1) != first && test.peerOf(1) != PeerId::None; }, 8));
    test.transport().close(test.peerOf(1), CloseReason::NotAllowed, "1234");
    test.run(5);
    EXPECT_EQ(ada.link.state(), LinkState::Failed);
    EXPECT_EQ(ada.link.failure().reason, CloseReason::NotAllowed);
}

TEST(Rejoining, AReplacedConnectionIsToldSoAndStaysOut) {
    Playtest test(openGround(9, 9), badLink);
    Tester& stale = test.join(1);
    Tester& fresh = test.join(1);
    test.run(20);
    EXPECT_EQ(stale.link.state(), LinkState::Failed);
    EXPECT_EQ(stale.link.failure().reason, CloseReason::Replaced);
    EXPECT_EQ(fresh.link.state(), LinkState::Playing);
    EXPECT_EQ(fresh.link.totals().rejoins, 0U);
}

/// A map that takes many round trips to send.
Drawing roughGround() {
    Drawing rows = openGround(300, 300);
    Random random(1);
    for (std::string& row : rows) std::ranges::generate(row, [&] { return "....#~T"[random.below(7)]; });
    return rows;
}

TEST(Rejoining, BeginsAtAnyMomentOfTheFirstDownloadAndItsReplayPlays) {
    for (const float progress : {0.2F, 0.4F, 0.8F}) {
        for (const bool announced : {false, true}) {
            SCOPED_TRACE(testing::Message() << "at " << progress << ", announced " << announced);
            const ScratchFolder folder;
            Playtest test(roughGround(), {.delay = 100ms});
            Tester& ada = test.dial(1, {"Ada"}, folder / "match.replay");
            ASSERT_TRUE(test.runUntil([&] { return ada.link.progress() >= progress; }, 20));
            if (announced) test.transport().close(test.peerOf(1), CloseReason::Shutdown, {});
            test.run(announced ? 0.3F : 0);
            test.network.setConditions(outage);
            test.run(10);
            ASSERT_EQ(ada.link.state(), LinkState::Rejoining);
            ASSERT_FALSE(ada.link.scene());
            EXPECT_EQ(ada.link.awaitingRestart(), announced);

            test.network.setConditions({});
            ASSERT_TRUE(test.runUntil([&] { return ada.link.state() == LinkState::Playing; }, 20));
            EXPECT_TRUE(ada.link.welcome().returning);
            EXPECT_EQ(ada.link.totals().rejoins, 0U) << "it has played only once";

            test.run(1);
            test.quit(ada);
            Replay replay(folder / "match.replay");
            replay.update(test.now());
            EXPECT_NEAR(replay.length(), 1, 0.3);
            EXPECT_EQ(replay.scene().value().grid.width(), 300);
        }
    }
}

/// A server that ends the connection before it has proved that it knows the password.
class BrokenOffHandshake final : public ClientTransport {
public:
    explicit BrokenOffHandshake(CloseReason reason) : failure_{reason} {}

    std::vector<ReceivedMessage> receive(Instant /*now*/) override {
        ++frames_;
        return {};
    }
    void send(Channel /*channel*/, ByteView /*bytes*/) override {}
    void flush(Instant /*now*/) override {}
    LinkProgress progress() const override { return frames_ < 3 ? LinkProgress::Handshaking : LinkProgress::Closed; }
    const LinkFailure& failure() const override { return failure_; }
    std::size_t payloadBudget() const override { return maxUnreliableBytes; }
    LinkQuality quality() const override { return {}; }
    LinkTraffic traffic() const override { return {}; }

private:
    LinkFailure failure_;
    int frames_ = 0;
};

TEST(Rejoining, GivesAnImpostorNoSecondGuessAtThePassword) {
    for (const CloseReason reason : {CloseReason::Lost, CloseReason::Shutdown}) {
        int dials = 0;
        const Dialer dialer = [&](ByteView /*hello*/, Instant /*now*/) {
            ++dials;
            return std::make_unique<BrokenOffHandshake>(reason);
        };
        Instant now;
        Link link({dialer, {"Ada"}}, now);
        for (int frame = 0; frame < ticksIn(5); ++frame) link.update(now += tickSpan, PlayerInput{});
        EXPECT_EQ(link.state(), LinkState::Failed);
        EXPECT_EQ(dials, 1);
    }
}

} // namespace
} // namespace stockade
