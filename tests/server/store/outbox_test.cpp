#include "server/store/store.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using enum AccessChange::Kind;

constexpr Date today{1'900'000'000s};

class Outbox : public testing::Test {
protected:
    static void gain(Store& store, int score) {
        store.finishMatch(std::vector<PlayerRecord>{{"ada", "Ada", 1, 0, 0, score}});
    }

    ScratchFolder serverFolder;
    ScratchFolder ledgerFolder;
    Store ledger{ledgerFolder.path()};
};

TEST_F(Outbox, TakesThePlaceOfTheServersOwnTablesAndCarriesAnyText) {
    const std::string odd = "\"Åsa'); DROP TABLE bans;--\\\n";
    Store server(serverFolder.path());
    server.useOutbox();
    gain(server, 7);
    server.add(Access::Banned, {"eve", odd, odd, today + 1h}, today);
    server.add(Access::Allowed, {"bob"}, today);
    server.remove(Access::Allowed, "bob");
    server.addHistory(std::vector<HistoryEntry>{{today, "joined", "eve", odd}});
    EXPECT_THAT(server.leaders(5), IsEmpty());
    EXPECT_THAT(server.entries(Access::Banned), IsEmpty());

    ledger.receive(server.outbox(0, 100), today);
    EXPECT_THAT(ledger.leaders(5), ElementsAre(PlayerRecord{"ada", "Ada", 1, 0, 0, 7}));
    EXPECT_THAT(ledger.entries(Access::Banned), ElementsAre(AccessEntry{"eve", odd, odd, today + 1h}));
    EXPECT_THAT(ledger.entries(Access::Allowed), IsEmpty());
    EXPECT_THAT(ledger.history("eve", 5), ElementsAre(testing::Field(&HistoryEntry::name, odd)));
}

TEST_F(Outbox, ARestoredBackupCountsItsOldLettersOnceAndLosesNoNewOnes) {
    const std::filesystem::path file = serverFolder / Store::fileName;
    const auto run = [&](int score) {
        Store server(serverFolder.path());
        server.useOutbox();
        gain(server, score);
        ledger.receive(server.outbox(0, 100), today);
    };
    run(1);
    copy_file(file, serverFolder / "backup");
    run(10);
    rename(serverFolder / "backup", file);
    run(100);
    EXPECT_THAT(ledger.leaders(5), ElementsAre(PlayerRecord{"ada", "Ada", 3, 0, 0, 111}));
}

TEST_F(Outbox, AnEmptiedOutboxUsesNoNumberAgain) {
    Store server(serverFolder.path());
    server.useOutbox();
    gain(server, 1);
    const std::int64_t first = server.outbox(0, 1).at(0).number;
    server.dropLetters(first);
    EXPECT_THAT(server.outbox(0, 1), IsEmpty());
    gain(server, 1);
    EXPECT_THAT(server.outbox(first, 5), SizeIs(1));
}

TEST_F(Outbox, ABanMadeInIgnoranceShortensNoOther) {
    ledger.change({Add, Access::Banned, {"eve", "Eve", "for good"}}, today);
    ledger.change({Add, Access::Banned, {"eve", "Eve", "voted out", today + 10min}}, today);
    EXPECT_EQ(ledger.entry(Access::Banned, "eve").value().reason, "for good");
    ledger.change({Set, Access::Banned, {"eve", "Eve", "on appeal", today + 1h}}, today);
    EXPECT_EQ(ledger.entry(Access::Banned, "eve").value().until, today + 1h);
    ledger.change({Add, Access::Banned, {"eve", "Eve", "again", today + 2h}}, today);
    EXPECT_EQ(ledger.entry(Access::Banned, "eve").value().until, today + 2h);
}

TEST_F(Outbox, ThatOfVersionTwoOpensAndADamagedRowIsNamed) {
    const std::filesystem::path file = serverFolder / Store::fileName;
    copy_file(fixture("store/v2.db"), file);
    Store server(serverFolder.path());
    ledger.receive(server.outbox(0, 100), today);
    EXPECT_THAT(ledger.leaders(5), ElementsAre(PlayerRecord{"cy", "Cy", 2, 1, 3, 4, 5, 6}));
    EXPECT_THAT(ledger.entries(Access::Banned), ElementsAre(AccessEntry{"cy", "Cy", "walls", Date{2'000'000'000s}}));
    EXPECT_THAT(ledger.history("192.0.2.7", 5), SizeIs(1));

    SQLite::Database(file, SQLite::OPEN_READWRITE).exec("UPDATE outbox SET body = '{\"gain\":7}' WHERE number = 2");
    EXPECT_THAT([&] { return server.outbox(0, 100); },
                testing::ThrowsMessage<BadInput>(testing::HasSubstr("row 2 of the outbox")));
}

} // namespace
} // namespace stockade
