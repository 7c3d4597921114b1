#include "server/ledger/ledger_commands.hpp"
#include "server/sim/state/world.hpp"
#include "shared/net/octets.hpp"
#include "tests/server/host/hosted_server.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>
#include <thread>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

/// Two servers and their ledger, on one simulated clock.
class Fleet : public testing::Test {
protected:
    Fleet() { startLedger(); }

    void startLedger() {
        keeper.reset();
        transport = network.listen();
        keeper.emplace(*transport, key, Store(folder.path()), servers[0].log());
    }

    [[nodiscard]] int numberOf(const HostedServer& server) const { return static_cast<int>(&server - servers.data()); }

    /// Starts a server, or kills it and starts another.
    void start(HostedServer& server) {
        server.host.reset();
        const PublicKey own{static_cast<std::uint8_t>(numberOf(server))};
        server.ledger = std::make_unique<LedgerLink>(network.dialer(numberOf(server)), own, server.log());
        ASSERT_TRUE(until([&] { return server.ledger->ready(); }));
        server.start();
    }

    void turn(Duration step = 20ms) {
        now = std::max({now, one.now, two.now});
        for (HostedServer& server : servers) {
            server.now = now;
            if (server.host) server.run(step);
            if (!server.host && server.ledger) server.ledger->update(now + step);
        }
        now += step;
        if (keeper) keeper->runOnce(now, date());
    }

    /// The disks work in real time, and so get a moment in each turn.
    [[nodiscard]] bool until(const std::function<bool()>& condition) {
        for (int turns = 0; turns < 30'000 && !condition(); ++turns) {
            std::this_thread::sleep_for(200us);
            turn();
        }
        return condition();
    }

    void run(Duration time) {
        ASSERT_TRUE(until([this, end = std::max({now, one.now, two.now}) + time] { return now >= end; }));
    }

    [[nodiscard]] bool settles(const HostedServer& server) {
        return until([&] { return server.host->fleet()->settled(); });
    }

    void cutOff(const HostedServer& server) {
        network.setConditions(numberOf(server), {.loss = 1});
        ASSERT_TRUE(until([&] { return !server.ledger->ready(); }));
    }
    void reconnect(const HostedServer& server) { network.setConditions(numberOf(server), {.delay = 30ms}); }

    /// For a command that the ledger answers.
    std::string ask(HostedServer& server, const std::string& line) {
        std::optional<Reply> reply;
        server.host->obey({splitWords(line), [&](const Reply& answer) { reply = answer; }});
        return until([&] { return reply.has_value(); }) ? asReport(reply->fields) : "";
    }

    std::string tellLedger(const std::string& line) {
        std::string report;
        obeyLedgerAdmin(*keeper, {splitWords(line), [&](const Reply& reply) { report = asReport(reply.fields); }},
                        date());
        return report;
    }

    static void score(HostedServer& server, const Visitor& visitor, int points) {
        server.match().world().player(visitor.seat())->tally.score += points;
        server.command("save");
    }

    [[nodiscard]] static std::string bansOn(HostedServer& server) { return asReport(server.command("bans").fields); }
    [[nodiscard]] std::int64_t topScore() {
        const std::vector<PlayerRecord> leaders = keeper->store().leaders(1);
        return leaders.empty() ? 0 : leaders[0].score;
    }
    [[nodiscard]] Date date() const { return Date(floor<std::chrono::seconds>(now.time_since_epoch())); }

    SimulatedNetwork network{{.delay = 30ms}};
    std::array<HostedServer, 2> servers;
    HostedServer& one = servers[0];
    HostedServer& two = servers[1];
    Instant now = one.now;
    ScratchFolder folder;
    Identity key = Identity::loadOrCreate(fixture("net/key-1"));
    std::unique_ptr<ServerTransport> transport;
    std::optional<Ledger> keeper;
};

TEST_F(Fleet, ABanHoldsOnALaterServerFromItsFirstMoment) {
    start(one);
    one.join(1, "Eve");
    one.command("ban Eve 1h walls");
    ASSERT_TRUE(settles(one));
    one.host.reset();
    start(two);
    const Visitor& eve = two.join(1, "Someone else");
    EXPECT_EQ(eve.closed(), CloseReason::Banned);
    EXPECT_THAT(eve.link->failure().text, HasSubstr("walls (until"));
    EXPECT_FALSE(two.join(2, "Ada").closed());
}

TEST_F(Fleet, ABanAndItsEndReachAServerThatIsRunning) {
    start(one);
    start(two);
    const Visitor& eve = two.join(1, "Eve");
    two.leave(two.join(2, "Mallory"));
    one.command("ban " + eve.identity);
    one.command("ban " + simulatedIdentity(2));
    ASSERT_TRUE(until([&] { return eve.closed() == CloseReason::Banned && two.names().empty(); }));

    two.command("unban " + eve.identity);
    ASSERT_TRUE(until([&] { return bansOn(one).find(eve.identity) == std::string::npos; }));
    EXPECT_FALSE(one.join(1, "Eve").closed());
}

TEST_F(Fleet, RecordsOfServersThatRunAtOnceAddUpOverABadLink) {
    network.setConditions({.delay = 30ms, .jitter = 20ms, .loss = 0.2F, .duplicates = 0.1F});
    start(one);
    start(two);
    const Visitor& here = one.join(1, "Ada");
    const Visitor& there = two.join(1, "Ada");
    for (int round = 0; round < 5; ++round) {
        score(one, here, 1);
        score(two, there, 100);
        turn();
    }
    ASSERT_TRUE(settles(one) && settles(two));
    EXPECT_THAT(keeper->store().leaders(5), ElementsAre(PlayerRecord{here.identity, "Ada", 0, 0, 0, 505}));
    EXPECT_THAT(ask(one, "top"), HasSubstr("505"));
    two.command("kick Ada manners");
    EXPECT_THAT(ask(two, "history ada"), HasSubstr("manners"));
    EXPECT_THAT(ask(one, "history ada"), HasSubstr("manners"));
}

TEST_F(Fleet, ACrashOfBothBeforeTheReceiptCountsNothingTwice) {
    start(one);
    score(one, one.join(1, "Ada"), 7);
    ASSERT_TRUE(until([&] { return topScore() == 7; }));
    one.host.reset();
    ASSERT_THAT(Store(one.folder.path()).outbox(0, 9), Not(IsEmpty()));
    startLedger();
    start(one);
    score(one, one.join(1, "Ada"), 10);
    ASSERT_TRUE(settles(one));
    EXPECT_EQ(topScore(), 17);
    EXPECT_THAT(Store(one.folder.path()).outbox(0, 9), IsEmpty());
}

TEST_F(Fleet, WhileTheLedgerIsDownPlayGoesOnAndNothingIsLost) {
    start(one);
    const Visitor& ada = one.join(1, "Ada");
    keeper.reset();
    score(one, ada, 7);
    EXPECT_EQ(one.command("ban 192.0.2.7").verdict, Verdict::Done);
    const Tick before = one.match().now();
    run(20s);
    EXPECT_GE(one.match().now() - before, 20 * ticksPerSecond);
    EXPECT_FALSE(one.host->fleet()->settled() || one.host->fleet()->healthy());
    EXPECT_THAT(ask(one, "top"), HasSubstr("the ledger is not reached"));
    EXPECT_THAT(one.logged(), HasSubstr("ledger not reached"));

    startLedger();
    ASSERT_TRUE(settles(one));
    EXPECT_EQ(topScore(), 7);
    EXPECT_THAT(keeper->store().entries(Access::Banned), SizeIs(1));
}

TEST_F(Fleet, ALedgerThatCannotWriteIsSentTheSameAgain) {
    start(one);
    const Visitor& ada = one.join(1, "Ada");
    SQLite::Database behind(folder / Store::fileName, SQLite::OPEN_READWRITE);
    behind.exec("CREATE TRIGGER full BEFORE INSERT ON records BEGIN SELECT raise(FAIL, 'no room'); END");
    score(one, ada, 7);
    ASSERT_TRUE(until([&] { return !one.host->fleet()->healthy(); }));
    EXPECT_THAT(one.logged(), HasSubstr("not delivered cause=\"the ledger's database: no room"));
    behind.exec("DROP TRIGGER full");
    ASSERT_TRUE(settles(one));
    EXPECT_EQ(topScore(), 7);
}

TEST_F(Fleet, WhatWasDoneOnBothSidesOfASplitIsMergedAndNoBanLapsesMeanwhile) {
    tellLedger("ban 192.0.2.1");
    start(one);
    cutOff(one);
    tellLedger("unban 192.0.2.1");
    tellLedger("ban 192.0.2.2 for good");
    one.command("ban 192.0.2.2 10m");
    one.command("ban 192.0.2.3");
    reconnect(one);
    ASSERT_TRUE(until([&] {
        const std::string bans = bansOn(one);
        EXPECT_THAT(bans, HasSubstr("192.0.2.3"));
        return bans == tellLedger("bans");
    }));
    EXPECT_THAT(bansOn(one), testing::AllOf(HasSubstr("for good"), Not(HasSubstr("192.0.2.1"))));
}

TEST_F(Fleet, AnUndeliveredBanHoldsAfterACrash) {
    start(one);
    cutOff(one);
    one.command("ban " + simulatedIdentity(1));
    reconnect(one);
    start(one);
    EXPECT_EQ(one.join(1, "Eve").closed(), CloseReason::Banned);
}

TEST_F(Fleet, ListsAndOutboxesLongerThanAMessageArriveWhole) {
    const std::size_t count = 2 * ledger::maxBatch + 1;
    std::vector<Letter> letters;
    std::vector<PlayerRecord> gains;
    for (std::size_t each = 1; each <= count; ++each) {
        const AccessEntry entry{fmt::format("10.0.{}.{}", each / 256, each % 256), "", std::string(600, '"')};
        letters.push_back({"run", static_cast<std::int64_t>(each), AccessChange{.entry = entry}});
        gains.push_back({std::to_string(each), "Ada", 1});
    }
    keeper->store().receive(letters, date());
    {
        Store store(one.folder.path());
        store.useOutbox();
        store.finishMatch(gains);
    }
    start(one);
    EXPECT_THAT(std::get<Rows>(one.command("bans").fields[0].value), SizeIs(count));
    ASSERT_TRUE(settles(one));
    EXPECT_THAT(keeper->store().leaders(1000), SizeIs(count));
}

TEST_F(Fleet, LongListsAreFedALittleAtATimeAndAChangeMeanwhileComesAfterThem) {
    std::vector<Letter> letters;
    for (int each = 1; each <= 200; ++each) {
        const AccessEntry entry{fmt::format("10.0.0.{}", each), "", std::string(4000, 'x')};
        letters.push_back({"run", each, AccessChange{.entry = entry}});
    }
    keeper->store().receive(letters, date());
    one.ledger = std::make_unique<LedgerLink>(network.dialer(0), PublicKey{0}, one.log());
    ASSERT_TRUE(until([&] { return !keeper->members().empty(); }));
    tellLedger("unban 10.0.0.99");
    std::size_t most = 0;
    ASSERT_TRUE(until([&] {
        most = std::max(most, transport->bulkBacklog(keeper->members().begin()->first));
        return one.ledger->ready();
    }));
    EXPECT_LT(most, 100'000U);
    run(1s);
    one.start();
    EXPECT_THAT(std::get<Rows>(one.command("bans").fields[0].value), SizeIs(199));
}

TEST_F(Fleet, AServerThatAsksForMoreThanItTakesIsDropped) {
    const std::vector history(10, HistoryEntry{.detail = std::string(100'000, 'x')});
    keeper->store().addHistory(history);
    start(one);
    for (int each = 0; each < 40; ++each) one.ledger->request(ledger::Question{"", 10}, [](const auto&) {});
    ASSERT_TRUE(until([&] { return one.ledger->failure().has_value(); }));
    EXPECT_EQ(one.ledger->failure()->reason, CloseReason::TooSlow);
}

TEST_F(Fleet, TheLedgersAdminNamesPlayersFromTheHistory) {
    one.settings.allowList = true;
    start(one);
    for (const int player : {1, 2}) tellLedger("allow " + simulatedIdentity(player));
    ASSERT_TRUE(settles(one));
    run(1s);
    const Visitor& eve = one.join(1, "Eve Online");
    const Visitor& other = one.join(2, "Eve");
    EXPECT_EQ(one.join(3, "Stranger").closed(), CloseReason::NotAllowed);
    ask(one, "history");

    EXPECT_THAT(tellLedger("ban Eve Online"), HasSubstr("put that name in quotes"));
    EXPECT_THAT(tellLedger("ban Nobody"), HasSubstr("no player in the history"));
    EXPECT_THAT(tellLedger("kick Eve"), HasSubstr("there is no command"));
    EXPECT_THAT(tellLedger("ban \"eve online\" 7d walls"), HasSubstr(eve.identity));
    ASSERT_TRUE(until([&] { return eve.closed() == CloseReason::Banned; }));
    EXPECT_FALSE(other.closed());
    EXPECT_THAT(tellLedger("history \"Eve Online\""), HasSubstr("walls"));
    EXPECT_THAT(ask(one, "history " + eve.identity), HasSubstr("walls"));
    EXPECT_THAT(tellLedger("allow " + other.identity), HasSubstr("Eve"));
    tellLedger("disallow " + other.identity);
    EXPECT_TRUE(until([&] { return other.closed() == CloseReason::NotAllowed; }));
}

TEST_F(Fleet, TwoServersCannotShareAKey) {
    start(one);
    for (const PublicKey& taken : {PublicKey{0}, key.publicKey()}) {
        two.ledger = std::make_unique<LedgerLink>(network.dialer(1), taken, two.log());
        ASSERT_TRUE(until([&] { return two.ledger->failure().has_value(); }));
        EXPECT_THAT(two.ledger->failure()->text, HasSubstr("same key"));
    }
    EXPECT_THAT(keeper->members(), SizeIs(1));
}

TEST_F(Fleet, AVoucherIsRenewedButNeverByAnotherFleet) {
    start(one);
    const Voucher first = one.ledger->voucher();
    EXPECT_TRUE(vouchesFor(first, PublicKey{0}) && first.expired(date() + Ledger::voucherLife));
    keeper->runOnce(now, date() + 1h);
    ASSERT_TRUE(until([&] { return one.ledger->voucher().until >= first.until + 3600; }));

    key = Identity::generate();
    startLedger();
    ASSERT_TRUE(
        until([&] { return one.ledger->failure() && one.ledger->failure()->reason == CloseReason::KeyChanged; }));
    EXPECT_EQ(one.ledger->voucher().fleet, first.fleet);
}

TEST(LedgerMessages, ALineThatIsMalformedOrTooLongIsRefused) {
    const std::string deep = std::string(100'000, '[') + std::string(100'000, ']') + '\n';
    for (const std::string& line :
         {std::string("\n"), std::string("7\n"), std::string("{\"rows\":1e300}\n"), std::string("{\"letters\":[{}]}\n"),
          std::string("{\"fleet\":[1]}\n"), std::string("{\"rows\":\"\xFF\"}\n"), deep,
          std::string(ledger::maxLineBytes + 1, ' ')}) {
        EXPECT_FALSE(ledger::Reader().take(octetsOf(line))) << line.substr(0, 20);
    }
    EXPECT_FALSE(ledger::decodeIntroduction(Bytes(33)));
}

} // namespace
} // namespace stockade
