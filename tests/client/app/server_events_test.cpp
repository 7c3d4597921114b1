#include "client/app/local_server/server_events.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(ServerEvents, AnEventCountsOnceItsLineIsWhole) {
    ServerEvents events;
    events.read(R"({"event":"ready","port":77)");
    EXPECT_FALSE(events.address());
    events.read(R"(77,"fingerprint":"abc"})"
                "\n");
    ASSERT_TRUE(events.address());
    EXPECT_EQ(events.address()->port, 7777);
    EXPECT_EQ(events.address()->fingerprint, "abc");
}

TEST(ServerEvents, SavingFailsUntilItIsReportedToWork) {
    ServerEvents events;
    events.read(R"({"event":"save-failed","cause":"the disk\nis full"})"
                "\n");
    EXPECT_EQ(events.saveFailure(), "the disk\nis full");
    events.read(R"({"event":"save-ok"})"
                "\n");
    EXPECT_EQ(events.saveFailure(), std::nullopt);
}

TEST(ServerEvents, TheHubAndTheRouterStandAsLastReported) {
    ServerEvents events;
    events.read(R"({"event":"hub","invite":"CODE@hub","registered":true,"problem":""}
        {"event":"router","open":true,"address":"203.0.113.5:7777","text":"It is open."}
        {"event":"hub","invite":"CODE@hub","registered":false,"problem":"It is silent."}
        )");
    EXPECT_EQ(events.hub(), (HubStatus{"CODE@hub", false, "It is silent."}));
    EXPECT_TRUE(events.router().open);
    EXPECT_EQ(events.router().address, "203.0.113.5:7777");
}

TEST(ServerEvents, AnswersFillTheHostsRecords) {
    ServerEvents events;
    const auto answer = [&](const std::string& ok, const std::string& fields) {
        events.read(R"({"event":"answer","ok":)" + ok + R"(,"fields":{)" + fields + "}}\n");
    };
    answer("true", R"("players":[{"name":"Ada","identity":"aa","ping_ms":3,"spectator":false}],)"
                   R"("away":[{"name":"Bob","identity":"bb"}])");
    answer("true", R"("bans":[{"target":"cc","name":"Eve","until":"2030-01-31T18:00:00Z"},)"
                   R"({"target":"192.0.2.7","name":"","until":null}])");
    answer("true", R"("saves":[{"running":true},)"
                   R"({"id":4,"running":false,"saved_at":"1970-01-01T00:01:00Z","mode":"hunt","tick":600,"map":"a"}])");
    answer("true", R"("paused":true)");
    answer("false", R"("error":"there is no save 9")");
    const ui::HostRecords& records = events.records();
    EXPECT_EQ(records.players.at(0).note, "3 ms");
    EXPECT_EQ(records.players.at(1).identity, "bb");
    EXPECT_EQ(records.bans.at(0).until, 1'896'112'800);
    EXPECT_EQ(records.bans.at(1).until, 0);
    ASSERT_EQ(records.saves.size(), 1U);
    EXPECT_EQ(records.saves[0].seconds, 10);
    EXPECT_TRUE(records.paused);
    EXPECT_EQ(records.failures, 1);
    EXPECT_EQ(records.failure, "there is no save 9");
}

TEST(ServerEvents, LinesThatAreNoEventAreSkipped) {
    ServerEvents events;
    events.read("ready 1 abc\n[]\n"
                R"({"event":"ready"})"
                "\n"
                R"({"event":"later"})"
                "\n");
    events.read(R"({"event":"fatal","cause":"no such map"})"
                "\n");
    EXPECT_FALSE(events.address());
    EXPECT_EQ(events.fatalError(), "no such map");
}

} // namespace
} // namespace stockade
