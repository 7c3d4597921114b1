#include "tests/server/host/hosted_server.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

class Guests : public testing::Test, public HostedServer {
protected:
    void SetUp() override { start(); }

    static auto toldThat(const std::string& text) {
        return Contains(testing::Field(&Announcement::text, HasSubstr(text)));
    }
};

TEST_F(Guests, TheMatchRunsAtSixtyHertzOnlyWhileSomeoneIsOn) {
    run(5s);
    EXPECT_EQ(network.status().tick, 0U);
    Visitor& ada = join(1, "Ada");
    const Tick joined = match().now();
    run(10s);
    EXPECT_EQ(match().now() - joined, 600);
    EXPECT_EQ(network.status().players, 1);
    leave(ada);
    const Tick left = match().now();
    run(5s);
    EXPECT_EQ(match().now(), left);
    EXPECT_FALSE(host->nextTick());
    join(1, "Ada");
    EXPECT_EQ(network.status().lateTicks, 0U);
}

TEST_F(Guests, AShortStallIsMadeUpAndALongOneIsNot) {
    join(1, "Ada");
    const Tick before = match().now();
    now += 200ms;
    run(800ms);
    EXPECT_EQ(match().now() - before, 60);
    const std::uint32_t late = network.status().lateTicks;
    EXPECT_NEAR(late, 11, 1);
    now += 5s;
    run(1s);
    EXPECT_NEAR(match().now() - before, 120 + TickClock::maxCatchUp, 2);
    EXPECT_NEAR(network.status().lateTicks - late, TickClock::maxCatchUp, 1);
}

TEST_F(Guests, NamesAreCleanedAndMadeUnique) {
    join(1, "Ada");
    join(2, " ADA\u200B");
    join(3, "ada", true);
    join(4, "Ada");
    join(5, "\x1b\n");
    EXPECT_THAT(names(), ElementsAre("Ada", "ADA 2", "Ada 4", "Player"));
}

TEST_F(Guests, ACharacterIsHeldForTwoMinutes) {
    const Visitor& bob = join(2, "Bob");
    const Serial first = match().character(join(1, "Ada").seat()).serial;
    network.setConditions(1, {.loss = 1});
    run(silenceLimit + 118s);
    EXPECT_THAT(names(), ElementsAre("Bob", "Ada (away)"));
    EXPECT_THAT(bob.heard<Announcement>(), toldThat("Ada has lost the connection"));
    network.setConditions(1, {});
    Visitor& back = join(1, "Someone else", false, IpAddress::v4(0x7F000002));
    EXPECT_EQ(match().character(back.seat()).serial, first);
    EXPECT_THAT(names(), ElementsAre("Bob", "Someone else"));
    leave(back);
    run(121s);
    EXPECT_THAT(names(), ElementsAre("Bob"));
}

TEST_F(Guests, ANewNameIsTakenOnRejoiningUnlessItIsAnothersOrLooksLikeIt) {
    const Visitor& bob = join(2, "Bob");
    leave(join(1, "Ada"));
    leave(join(1, "ADA"));
    EXPECT_THAT(names(), ElementsAre("Bob", "ADA (away)"));
    join(1, "B\u043Eb");
    run(1s);
    EXPECT_THAT(names(), ElementsAre("Bob", "B\u043Eb 2"));
    EXPECT_EQ(bob.heard<RosterChanges>().back().changed.back().name, "B\u043Eb 2");
}

TEST_F(Guests, TheNewerConnectionReplacesTheStaleOneEvenWhenFull) {
    settings.maxPlayers = 1;
    const Visitor& stale = join(1, "Ada");
    EXPECT_EQ(join(2, "Bob").closed(), CloseReason::Full);
    const Visitor& fresh = join(1, "Ada");
    EXPECT_EQ(stale.closed(), CloseReason::Replaced);
    EXPECT_FALSE(fresh.closed());
    EXPECT_EQ(fresh.seat(), stale.seat());
    EXPECT_THAT(names(), ElementsAre("Ada"));
}

TEST_F(Guests, ANewcomerTakesTheLongestEmptySeatWhenThereIsNoOther) {
    settings.maxPlayers = 3;
    join(1, "Ada");
    leave(join(2, "Bob"));
    leave(join(3, "Cy"));
    join(4, "Di");
    EXPECT_THAT(names(), testing::UnorderedElementsAre("Ada", "Cy (away)", "Di"));
}

TEST_F(Guests, SpectatorsHaveNoCharacterAndALimitOfTheirOwn) {
    settings.maxPlayers = settings.maxSpectators = 1;
    join(1, "Ada");
    const Visitor& watcher = join(2, "Bob", true);
    EXPECT_EQ(watcher.seat(), PlayerId::None);
    EXPECT_EQ(join(3, "Cy", true).closed(), CloseReason::Full);
    watcher.send(Order{ReadyOrder{}});
    watcher.send(MapPingRequest{{50, 50}});
    run(1s);
    EXPECT_FALSE(watcher.closed());
    EXPECT_THAT(watcher.heard<MapPing>(), IsEmpty());
    EXPECT_EQ(network.status().players, 1);
    EXPECT_THAT(names(), ElementsAre("Ada"));
}

TEST_F(Guests, AlliesTakeNoPlayersPlaceAndCannotBeVotedOut) {
    settings.maxPlayers = 1;
    settings.match.allies = 2;
    start();
    const Visitor& ada = join(1, "Ada");
    ada.send(KickVote{match().roster().front().id});
    run(1s);
    EXPECT_THAT(names(), SizeIs(3));
    EXPECT_THAT(ada.heard<Announcement>(), toldThat("cannot vote against"));
}

TEST_F(Guests, TheOwnerOfAWindowsServerCannotBeVotedOut) {
    settings.attached = true;
    start();
    const Visitor& ada = join(1, "Ada");
    const Visitor& bob = join(2, "Bob");
    const Visitor& eve = join(3, "Eve");
    for (const Visitor* voter : {&bob, &eve}) voter->send(KickVote{ada.seat()});
    for (const Visitor* voter : {&ada, &bob}) voter->send(KickVote{eve.seat()});
    run(1s);
    EXPECT_THAT(bob.heard<Announcement>(), toldThat("against the host"));
    EXPECT_THAT(names(), ElementsAre("Ada", "Bob"));
}

TEST_F(Guests, ChatIsCleanedAndLimited) {
    const Visitor& ada = join(1, "Ada");
    const Visitor& bob = join(2, "Bob");
    for (int line = 0; line < 20; ++line) ada.send(Say{"hello\n\x1b there"});
    run(1s);
    ASSERT_THAT(bob.heard<ChatLine>(), SizeIs(5));
    const ChatLine line = bob.heard<ChatLine>().front();
    EXPECT_EQ(std::tie(line.from, line.name, line.text), std::tuple(ada.seat(), "Ada", "hello there"));
    EXPECT_THAT(ada.heard<Announcement>(), toldThat("too fast"));
    EXPECT_THAT(bob.heard<Announcement>(), Not(toldThat("too fast")));
    run(2s);
    ada.send(Say{"again"});
    run(1s);
    EXPECT_EQ(bob.heard<ChatLine>().back().text, "again");
}

TEST_F(Guests, PingsAreLimitedAndStayOnTheMap) {
    const Visitor& ada = join(1, "Ada");
    ada.send(MapPingRequest{{-5, 1e9F}});
    for (int ping = 0; ping < 10; ++ping) ada.send(MapPingRequest{{40, 50}});
    run(1s);
    ASSERT_THAT(ada.heard<MapPing>(), SizeIs(3));
    EXPECT_EQ(ada.heard<MapPing>().front().place, (Vec2{40, 50}));
}

TEST_F(Guests, OrdersReachTheMatchWithinTheirRate) {
    const Visitor& ada = join(1, "Ada");
    ada.send(Order{BuildOrder{match().rules().kindNamed("wall").value(), {-3, -3}}});
    run(1s);
    EXPECT_EQ(ada.heard<Announcement>().back().topic, Announcement::Topic::Refusal);
    EXPECT_THAT(ada.heard<Announcement>(), Not(toldThat("too fast")));
    for (int order = 0; order < 50; ++order) ada.send(Order{ReadyOrder{}});
    run(1s);
    EXPECT_THAT(ada.heard<Announcement>(), toldThat("too fast"));
}

TEST_F(Guests, AMalformedPacketOrAFloodCostsOnlyItsSender) {
    const Visitor& ada = join(1, "Ada");
    const Bytes junk(40, 0xFF);
    EXPECT_EQ(dial(2, junk).closed(), CloseReason::Malformed);
    for (const Channel channel : {Channel::Control, Channel::Bulk, Channel::Unreliable}) {
        const Visitor& eve = join(3, "Eve");
        eve.link->send(channel, channel == Channel::Unreliable ? Bytes{0xFF} : junk);
        eve.send(Say{"after"});
        run(1s);
        EXPECT_EQ(eve.closed(), CloseReason::Malformed);
    }
    const Visitor& flooder = join(4, "Flo");
    for (int request = 0; request < 1000; ++request) flooder.send(MapPingRequest{});
    run(1s);
    EXPECT_EQ(flooder.closed(), CloseReason::TooFast);
    EXPECT_FALSE(ada.closed());
    EXPECT_EQ(network.status().players, 1);
}

TEST_F(Guests, TheOverlayIsOfferedOnlyWhereAllowed) {
    for (const bool allowed : {false, true}) {
        settings.allowOverlay = allowed;
        start();
        EXPECT_EQ(join(1, "Ada").heard<Welcome>().at(0).overlayAllowed, allowed);
    }
}

TEST_F(Guests, AMajorityVotesAPlayerOutForTenMinutes) {
    const Visitor& ada = join(1, "Ada");
    const Visitor& eve = join(2, "Eve");
    ada.send(KickVote{eve.seat()});
    run(1s);
    EXPECT_THAT(ada.heard<Announcement>(), toldThat("three players"));

    Visitor& bob = join(3, "Bob");
    bob.send(KickVote{eve.seat()});
    bob.send(KickVote{eve.seat()});
    run(KickBallot::voteLasts + 1s);
    ada.send(KickVote{eve.seat()});
    run(1s);
    EXPECT_FALSE(eve.closed()) << "a vote counted twice, or did not lapse";
    EXPECT_EQ(eve.heard<ChatLine>().back().text, "Ada votes to kick Eve (1 of 2).");

    bob.send(KickVote{eve.seat()});
    run(1s);
    EXPECT_EQ(eve.closed(), CloseReason::Banned);
    EXPECT_THAT(names(), ElementsAre("Ada", "Bob"));
    EXPECT_EQ(join(2, "Eve").closed(), CloseReason::Banned);
    now += Requests::votedOutFor;
    EXPECT_FALSE(join(2, "Eve").closed());
}

TEST_F(Guests, AThousandPlayFromOneAddress) {
    settings.maxPlayers = maxPlayers;
    std::vector<std::unique_ptr<ClientTransport>> crowd;
    crowd.reserve(maxPlayers);
    for (int player = 0; player < maxPlayers; ++player) {
        crowd.push_back(network.dialer(player)(encodeFromClient(Hello{"Bot " + std::to_string(player)}), now));
    }
    for (int round = 0; round < 5; ++round) {
        for (const auto& link : crowd) {
            std::ignore = link->receive(now);
            link->flush(now);
        }
        run(10ms);
    }
    EXPECT_EQ(network.status().players, maxPlayers);
    EXPECT_EQ(join(maxPlayers, "Late").closed(), CloseReason::Full);
    crowd.pop_back();
    run(50ms);
    EXPECT_FALSE(join(maxPlayers, "Late").closed());
}

} // namespace
} // namespace stockade
