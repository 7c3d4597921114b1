#include "server/ops/agones.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/e2e/harness/test_server.hpp"
#include "tests/loopback/tcp_socket.hpp"
#include "tests/server/ops/sidecar.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Facts = Sidecar::Facts;
using Players = std::set<std::string>;

class AgonesTest : public testing::Test {
protected:
    AgonesTest() { heartbeat.beat(Instant::clock::now() + 1h); }

    void start(std::uint16_t port, Duration unusedLimit = 1h) {
        const auto report = [this](const std::string& line) {
            const std::scoped_lock lock(mutex_);
            log_ += line + '\n';
        };
        AgonesSettings settings{port, 10ms, unusedLimit, report};
        settings.now = [this] { return Instant(std::chrono::seconds(secondsPassed.load())); };
        agones.emplace(settings, heartbeat);
    }

    [[nodiscard]] std::string log() {
        const std::scoped_lock lock(mutex_);
        return log_;
    }
    [[nodiscard]] bool logs(std::string_view text) {
        return eventually([&] { return log().find(text) != std::string::npos; });
    }
    [[nodiscard]] bool reaches(std::string_view state) const {
        return eventually([&] { return sidecar.facts().state == state; });
    }
    [[nodiscard]] bool lists(const Players& players) const {
        return eventually([&] { return sidecar.facts().players == players; });
    }
    [[nodiscard]] int calls(const std::string& path) const { return sidecar.facts().calls[path]; }
    /// Whatever was to follow from what has happened so far has then followed.
    [[nodiscard]] bool someRoundsPass() const {
        return eventually([&, enough = calls("/health") + 5] { return calls("/health") >= enough; });
    }
    void allocate() {
        ASSERT_TRUE(reaches("Ready"));
        ASSERT_TRUE(someRoundsPass());
        sidecar.change([](Facts& facts) { facts.state = "Allocated"; });
        ASSERT_TRUE(logs("is Allocated"));
    }

    Sidecar sidecar;
    Heartbeat heartbeat;
    std::atomic<int> secondsPassed = 0;

private:
    std::mutex mutex_;
    std::string log_;

protected:
    std::optional<Agones> agones; ///< Last, since its thread uses the rest.
};

TEST_F(AgonesTest, SaysReadyOnceAndGoesOnReportingHealth) {
    start(sidecar.port());
    allocate();
    ASSERT_TRUE(someRoundsPass());
    EXPECT_EQ(calls("/ready"), 1);
    EXPECT_EQ(sidecar.facts().state, "Allocated");
    EXPECT_EQ(log(), "the game server is Ready\nthe game server is Allocated\n");
}

TEST_F(AgonesTest, WaitsForASidecarThatStartsLate) {
    TcpSocket placeholder;
    const std::uint16_t port = placeholder.reservePort();
    start(port);
    ASSERT_TRUE(logs("no sidecar answers on port " + std::to_string(port)));
    const Sidecar late(port);
    EXPECT_TRUE(eventually([&] { return late.facts().state == "Ready"; }));
    EXPECT_TRUE(logs("takes all our calls again"));
    agones.reset();
}

TEST_F(AgonesTest, TriesAgainAfterAnErrorAndLogsItOnce) {
    sidecar.change([](Facts& facts) { facts.failures["/ready"] = 503; });
    start(sidecar.port());
    ASSERT_TRUE(someRoundsPass());
    EXPECT_EQ(log(), "the sidecar answers /ready with status 503; trying on\n");
    sidecar.change([](Facts& facts) { facts.failures.clear(); });
    EXPECT_TRUE(reaches("Ready"));
}

TEST_F(AgonesTest, OutlastsRepliesThatMakeNoSense) {
    start(sidecar.port());
    const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
    for (const std::string body : {"<html>", "[]", "7", R"({"status":"Ready"})", R"({"status":[1]})",
                                   R"({"status":{"state":7}})", deep.c_str()}) {
        sidecar.change([&](Facts& facts) { facts.gameServer = body; });
        ASSERT_TRUE(someRoundsPass());
        EXPECT_THAT(log(), testing::EndsWith("has no status.state; trying on\n"));
    }
    sidecar.change([](Facts& facts) { facts.gameServer = R"({"status":{"state":"Odd\n\u001b[2J"}})"; });
    EXPECT_TRUE(logs("the game server is Odd [2J\n"));
}

TEST_F(AgonesTest, IsSilentWhileTheLoopIsStuck) {
    heartbeat.beat(Instant::clock::now() - Heartbeat::stuckAfter);
    start(sidecar.port());
    std::this_thread::sleep_for(100ms);
    EXPECT_TRUE(sidecar.facts().calls.empty());

    heartbeat.beat(Instant::clock::now() + 1h);
    ASSERT_TRUE(someRoundsPass());
    heartbeat.beat(Instant::clock::now() - Heartbeat::stuckAfter);
    const int before = calls("/health");
    std::this_thread::sleep_for(100ms);
    EXPECT_LE(calls("/health"), before + 1);
}

TEST_F(AgonesTest, KeepsTheListOfPlayers) {
    start(sidecar.port());
    agones->setPlayers({"ada", "bo"});
    EXPECT_TRUE(lists({"ada", "bo"}));
    agones->setPlayers({"bo", "cy"});
    EXPECT_TRUE(lists({"bo", "cy"}));
    ASSERT_TRUE(someRoundsPass());
    EXPECT_EQ(calls("/v1beta1/lists/players:addValue"), 3);
    agones->setPlayers({});
    EXPECT_TRUE(lists({}));
}

TEST_F(AgonesTest, APlayerWhoFoundTheListFullGetsTheNextPlace) {
    sidecar.change([](Facts& facts) { facts.capacity = 1; });
    start(sidecar.port());
    agones->setPlayers({"ada", "bo"});
    EXPECT_TRUE(logs("lacks someone"));
    agones->setPlayers({"bo"});
    EXPECT_TRUE(lists({"bo"}));
    EXPECT_TRUE(logs("takes all our calls again"));
}

TEST_F(AgonesTest, CopesWithAListThatAnAllocationHasChanged) {
    sidecar.change([](Facts& facts) { facts.players = {"ada"}; });
    start(sidecar.port());
    agones->setPlayers({"ada", "bo"});
    ASSERT_TRUE(lists({"ada", "bo"}));
    sidecar.change([](Facts& facts) { facts.players.erase("bo"); });
    agones->setPlayers({"cy"});
    EXPECT_TRUE(lists({"cy"}));
}

TEST_F(AgonesTest, ShutsDownOnlyAfterAMatchThatItWasAllocatedFor) {
    start(sidecar.port());
    agones->matchOver();
    allocate();
    ASSERT_TRUE(someRoundsPass());
    EXPECT_EQ(calls("/shutdown"), 0);

    sidecar.change([](Facts& facts) { facts.failures["/shutdown"] = 500; });
    agones->matchOver();
    ASSERT_TRUE(logs("/shutdown with status 500"));
    sidecar.change([](Facts& facts) { facts.failures.clear(); });
    EXPECT_TRUE(reaches("Shutdown"));
    EXPECT_TRUE(logs("the match is over"));
}

TEST_F(AgonesTest, AShutdownThatWasHeldForLongWaitsForTheNextMatchsEnd) {
    start(sidecar.port());
    agones->setPlayers({"ada"});
    allocate();
    const auto endMatchAndHoldFor = [&](int seconds) {
        agones->holdShutdown(true);
        agones->matchOver();
        secondsPassed += seconds;
        agones->holdShutdown(false);
    };
    endMatchAndHoldFor(6);
    ASSERT_TRUE(someRoundsPass());
    EXPECT_EQ(calls("/shutdown"), 0);
    endMatchAndHoldFor(4);
    EXPECT_TRUE(reaches("Shutdown"));
}

TEST_F(AgonesTest, AShutdownThatFailedForLongWaitsForThePlayersToLeave) {
    sidecar.change([](Facts& facts) { facts.failures["/shutdown"] = 500; });
    start(sidecar.port());
    agones->setPlayers({"ada"});
    allocate();
    agones->matchOver();
    ASSERT_TRUE(logs("/shutdown with status 500"));
    secondsPassed += 6;
    ASSERT_TRUE(someRoundsPass());
    sidecar.change([](Facts& facts) { facts.failures.clear(); });
    ASSERT_TRUE(someRoundsPass());
    EXPECT_EQ(sidecar.facts().state, "Allocated");
    agones->setPlayers({});
    EXPECT_TRUE(reaches("Shutdown"));
}

TEST_F(AgonesTest, ShutsDownWhenAllocatedAndLeftEmpty) {
    start(sidecar.port(), 1s);
    agones->setPlayers({"ada"});
    allocate();
    secondsPassed += 2;
    ASSERT_TRUE(someRoundsPass());
    EXPECT_EQ(calls("/shutdown"), 0);
    agones->setPlayers({});
    ASSERT_TRUE(someRoundsPass());
    secondsPassed += 2;
    EXPECT_TRUE(reaches("Shutdown"));
    EXPECT_TRUE(logs("nobody is playing"));
}

TEST_F(AgonesTest, ASidecarThatHangsHoldsUpNeitherTheLoopNorTheStop) {
    sidecar.change([](Facts& facts) { facts.hangs = true; });
    start(sidecar.port());
    ASSERT_TRUE(eventually([&] { return calls("/health") > 0; }));
    // If each waited out a call, the test would run out of time.
    for (int each = 0; each < 1000; ++each) agones->setPlayers({std::to_string(each)});
    agones.reset();
    EXPECT_EQ(calls("/ready"), 0);
}

TEST(AgonesPort, ComesFromTheEnvironment) {
    unsetenv("AGONES_SDK_HTTP_PORT");
    EXPECT_EQ(agonesPortFromEnvironment(), 9358);
    for (const char* wrong : {"0", "65536", "http", "80 "}) {
        setenv("AGONES_SDK_HTTP_PORT", wrong, 1);
        EXPECT_THAT(agonesPortFromEnvironment, testing::ThrowsMessage<BadInput>(HasSubstr("AGONES_SDK_HTTP_PORT")));
    }
    setenv("AGONES_SDK_HTTP_PORT", "1234", 1);
    EXPECT_EQ(agonesPortFromEnvironment(), 1234);
    unsetenv("AGONES_SDK_HTTP_PORT");
}

TEST_F(AgonesTest, TheRealServerBecomesReadyAndListsItsPlayers) {
    TestServer server({"--agones"}, {{"AGONES_SDK_HTTP_PORT", std::to_string(sidecar.port())}});
    ASSERT_TRUE(reaches("Ready"));
    sidecar.change([](Facts& facts) { facts.state = "Allocated"; });
    server.waitForLine("is Allocated");

    Program bots({builtProgram("stockade-bot"), server.address(), "--count", "2", "--seconds", "600"});
    ASSERT_TRUE(eventually([&] { return sidecar.facts().players.size() == 2; }));
    const std::string players = server.admin({"players"}).output;
    for (const std::string& listed : sidecar.facts().players) EXPECT_THAT(players, HasSubstr(listed));
    bots.stop();
    EXPECT_TRUE(lists({}));
    EXPECT_EQ(server.stop(), 0);
}

} // namespace
} // namespace stockade
