#include "tests/e2e/commands.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Playing, FourBotsOnTheDefaultMapGetSnapshotsAndLeaveItPaused) {
    TestServer server({"--name", "The Old Mill"});
    EXPECT_EQ(statusOf(server)["tick"], 0);
    Program bots(botCommand(server, 4, 3));
    ASSERT_TRUE(playersBecome(server, 4));
    const Json report = resultOf(bots);
    EXPECT_EQ(report["joined"], 4);
    EXPECT_EQ(report["lost"], 0);
    EXPECT_GT(report["snapshots_per_s"], 0);

    ASSERT_TRUE(playersBecome(server, 0));
    const Json status = statusOf(server);
    for (const char* key : {"version", "map", "mode", "max_players", "late_ticks", "night", "wood", "creatures"}) {
        EXPECT_TRUE(status.contains(key)) << key;
    }
    EXPECT_EQ(status["name"], "The Old Mill");
    EXPECT_GT(status["tick"], 0);
    EXPECT_EQ(server.admin({"players"}).status, 0);
    EXPECT_EQ(statusOf(server)["tick"], status["tick"]);
    EXPECT_EQ(server.stop(), 0);
}

TEST(Playing, ACrowdOfLightBotsIsServedOnTwoThreadsAndToldOfTheShutdown) {
    TestServer server({"--max-players=100", "--threads=2", "--mode=hunt"});
    Program bots(joined(botCommand(server, 100, 600), {"--light"}));
    ASSERT_TRUE(playersBecome(server, 100));
    const int tick = statusOf(server)["tick"];
    ASSERT_TRUE(eventually([&] { return statusOf(server)["tick"] > tick + 120; }));
    EXPECT_EQ(server.stop(), 0);

    bots.stop();
    const Json report = Json::parse(bots.output());
    EXPECT_EQ(report["joined"], 100);
    EXPECT_GT(report["snapshots_per_s"], 0);
    EXPECT_TRUE(report["visible_mean"].is_null());
    EXPECT_THAT(bots.errors(), HasSubstr("shut down"));
}

TEST(Playing, StatusSaysWhetherTheMatchIsPaused) {
    const TestServer server({"--name", "The Old Mill"});
    EXPECT_EQ(statusOf(server)["paused"], false);
    ASSERT_EQ(server.admin({"pause"}).status, 0);
    EXPECT_TRUE(eventually([&] { return statusOf(server)["paused"] == true; }));
    EXPECT_THAT(runToEnd({builtProgram("stockade-server"), "status", server.address()}).output, HasSubstr("paused"));
    ASSERT_EQ(server.admin({"resume"}).status, 0);
    EXPECT_TRUE(eventually([&] { return statusOf(server)["paused"] == false; }));
}

TEST(Playing, BotsFightOnTheDefaultMapAndReachTheLeaderboard) {
    const TestServer server({"--seed", "1"});
    const Program bots(botCommand(server, 4, 60));
    EXPECT_TRUE(eventually([&] {
        EXPECT_EQ(server.admin({"save"}).status, 0);
        const Json top = Json::parse(server.admin({"top", "--json"}).output)["top"];
        return !top.empty() && top[0]["kills"] > 0;
    }));
    EXPECT_EQ(statusOf(server)["mode"], "survival");
}

TEST(Playing, AFullServerAndAWrongPasswordAreExplained) {
    const ScratchFolder folder;
    TestServer server({"--max-players", "1", "--password-file", folder.write("secret", "\xEF\xBB\xBFopen sesame\r\n")});
    const Finished wrong = runToEnd(joined(botCommand(server, 1, 1), {"--password", "open barley"}));
    EXPECT_EQ(wrong.status, 1);
    EXPECT_THAT(wrong.errors, HasSubstr("password"));

    const Arguments invited = joined(botCommand(server, 1, 60), {"--password", "open sesame"});
    const Program first(invited);
    ASSERT_TRUE(playersBecome(server, 1));
    const Finished second = runToEnd(invited);
    EXPECT_EQ(second.status, 1);
    EXPECT_THAT(second.errors, HasSubstr("full"));
    EXPECT_THAT(server.errors(), Not(HasSubstr("sesame")));
}

TEST(Playing, AnAdminsWordsArriveAsTheyWereTyped) {
    const TestServer server;
    EXPECT_EQ(server.admin({"say", "[a,b]", "-5", "--", "-h", "--json"}).output, "said: [a,b] -5 -h --json\n");
    EXPECT_EQ(server.admin({"say", "hello", "--jsn"}).status, 2);
}

TEST(Playing, AMisspeltVariableIsLogged) {
    TestServer server({}, {{"STOCKADE_PASWORD", "secret"}, {"STOCKADE_NAME", "Ours"}});
    EXPECT_THAT(server.errors(), testing::HasSubstr("unknown variable name=STOCKADE_PASWORD\n"));
    EXPECT_THAT(server.errors(), testing::Not(testing::HasSubstr("STOCKADE_NAME")));
}

TEST(Playing, AnAdminKicksThroughTheSocketAndStopsFromTheTerminal) {
    TestServer server({"--log-format", "json"});
    Program bot(joined(botCommand(server, 1, 60), {"--name", "E\"ve\\"}));
    ASSERT_TRUE(playersBecome(server, 1));
    const std::string name = Json::parse(server.admin({"players", "--json"}).output)["players"][0]["name"];
    EXPECT_EQ(server.admin({"kick", "Nobody"}).status, 1);
    EXPECT_EQ(server.admin({"dance"}).status, 2);
    EXPECT_EQ(server.admin({"kick", name}).status, 0);
    EXPECT_EQ(bot.wait(), 1);

    server.type("say good night");
    server.type("stop");
    EXPECT_EQ(server.wait(), 0);
    EXPECT_THAT(server.output(), HasSubstr("said: good night\nstopping: true"));
    EXPECT_EQ(server.admin({"players"}).status, 1);
    std::istringstream log(server.errors());
    for (std::string line; std::getline(log, line);) EXPECT_TRUE(Json::parse(line).contains("event"));
    EXPECT_EQ(Json::parse(server.waitForLine("kicked"))["name"], name);
}

TEST(Playing, AnAttachedServerReportsPausesAndStopsWithItsParent) {
    const ScratchFolder folder;
    TestServer server({"--attached", "--bind", "127.0.0.1", "--port", "0", "--data-dir", folder.path()});
    const std::string ready = server.waitForLine(R"("event":"ready")");
    EXPECT_EQ(Json::parse(ready),
              (Json{{"event", "ready"}, {"port", server.port()}, {"fingerprint", statusOf(server)["fingerprint"]}}));
    server.type("pause");
    const Program bot(botCommand(server, 1, 60));
    ASSERT_TRUE(playersBecome(server, 1));
    EXPECT_EQ(statusOf(server)["tick"], 0);
    server.type("resume");
    EXPECT_TRUE(eventually([&] { return statusOf(server)["tick"] > 0; }));
    server.closeInput();
    EXPECT_EQ(server.wait(), 0);
    EXPECT_EQ(server.output(), ready + "\n");
    EXPECT_EQ(Json::parse(runServer({"saved", "--data-dir", folder.path(), "--json"}).output)["saved"], true);
}

TEST(Playing, AnAttachedServerAnswersWhatItIsAsked) {
    const ScratchFolder folder;
    TestServer server({"--attached", "--bind", "127.0.0.1", "--port", "0", "--data-dir", folder.path()});
    server.type("ask start");
    EXPECT_EQ(Json::parse(server.waitForLine(R"("started")")),
              (Json{{"event", "answer"}, {"ok", true}, {"fields", {{"started", true}}}}));
    server.type("ask start");
    EXPECT_EQ(Json::parse(server.waitForLine("begun already"))["ok"], false);
}

TEST(Playing, AnAttachedServerReportsTheErrorThatEndsIt) {
    const ScratchFolder folder;
    for (const char* flag : {"--map=nowhere", "--difficulty=nowhere"}) {
        const Finished run =
            runServer({"--attached", "--bind=127.0.0.1", "--port=0", "--data-dir", folder.path(), flag});
        EXPECT_EQ(run.status, 2);
        const Json report = Json::parse(run.output);
        EXPECT_EQ(report["event"], "fatal");
        EXPECT_NE(report["cause"].get<std::string>().find("nowhere"), std::string::npos) << report;
    }
}

TEST(Playing, ADedicatedServerOutlivesItsInputAndExitsCleanlyOnASignal) {
    for (const int number : {SIGTERM, SIGINT}) {
        TestServer server;
        server.closeInput();
        EXPECT_EQ(server.admin({"players"}).status, 0);
        EXPECT_EQ(statusOf(server)["players"], 0);
        server.signal(number);
        EXPECT_EQ(server.wait(), 0);
    }
}

TEST(Playing, TheFirstReleasesSaveResumesAndPlays) {
    const ScratchFolder folder;
    std::filesystem::copy_file(fixture("store/v1_third_night.db"), folder / "stockade.db");
    const TestServer server({"--data-dir", folder.path()});
    const Json status = statusOf(server);
    const Json saved{{"map", "greenvale"}, {"mode", "survival"}, {"tick", 5343},
                     {"night", 3},         {"wood", 295},        {"creatures", 89}};
    for (const auto& entry : saved.items()) EXPECT_EQ(status[entry.key()], entry.value()) << entry.key();
    EXPECT_THAT(server.errors(), Not(HasSubstr("could not be put back")));
    EXPECT_THAT(server.admin({"players"}).output, HasSubstr("Ada1"));
    EXPECT_THAT(server.admin({"top"}).output, HasSubstr("Ada1"));
    EXPECT_THAT(server.admin({"bans"}).output, HasSubstr("192.0.2.7"));
    const Program bot(botCommand(server, 1, 60));
    EXPECT_TRUE(eventually([&] { return statusOf(server)["tick"] > status["tick"].get<int>() + 30; }));
}

TEST(Playing, BotsRejoinTheirCharactersInAServerThatWasKilledAndStarted) {
    const ScratchFolder folder;
    TestServer first({"--data-dir", folder.path()});
    Program bots(botCommand(first, 2, 60));
    ASSERT_TRUE(playersBecome(first, 2));
    ASSERT_EQ(first.admin({"save"}).status, 0);
    const Json saved = Json::parse(runServer({"saved", "--data-dir", folder.path(), "--json"}).output);
    first.signal(SIGKILL);
    first.wait();

    TestServer second({"--data-dir", folder.path(), "--port", std::to_string(first.port()), "--log-format", "json"});
    EXPECT_GE(Json::parse(second.waitForLine("match resumed"))["tick"], saved["tick"]);
    ASSERT_TRUE(playersBecome(second, 2));
    second.waitForLine("rejoined");
    EXPECT_EQ(Json::parse(second.admin({"players", "--json"}).output)["away"].size(), 0U);
}

TEST(Playing, AFullDiskIsLoggedAndPlayGoesOn) {
    TestServer server;
    const Program bot(botCommand(server, 1, 60));
    ASSERT_TRUE(playersBecome(server, 1));
    // Room for the log, but not for the database.
    rlimit fileSize{.rlim_cur = 4000, .rlim_max = RLIM_INFINITY};
    ASSERT_EQ(prlimit(server.pid(), RLIMIT_FSIZE, &fileSize, nullptr), 0);
    const Finished refused = server.admin({"save"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.errors, HasSubstr("not stored"));
    server.waitForLine("storage failed");
    const Json then = statusOf(server);
    EXPECT_TRUE(eventually([&] { return statusOf(server)["tick"] > then["tick"]; }));

    fileSize.rlim_cur = RLIM_INFINITY;
    ASSERT_EQ(prlimit(server.pid(), RLIMIT_FSIZE, &fileSize, nullptr), 0);
    EXPECT_EQ(server.admin({"save"}).status, 0);
    EXPECT_EQ(statusOf(server)["players"], 1);
}

TEST(Playing, TheServerAndTheBotLinkNothingGraphical) {
    for (const char* name : {"stockade-server", "stockade-bot"}) {
        const std::string libraries = runToEnd({"ldd", builtProgram(name)}).output;
        EXPECT_THAT(libraries, HasSubstr("libenet"));
        for (const char* part : {"sfml", "libX", "libxcb", "libGL"}) EXPECT_THAT(libraries, Not(HasSubstr(part)));
    }
}

} // namespace
} // namespace stockade
