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
