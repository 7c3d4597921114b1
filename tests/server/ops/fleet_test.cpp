#include "shared/net/datagrams/udp_client.hpp"
#include "shared/os/paths.hpp"
#include "shared/protocol/messages.hpp"
#include "tests/e2e/harness/test_server.hpp"
#include "tests/server/ops/sidecar.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <fstream>
#include <thread>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A real ledger, and real servers that each have a stand-in for their sidecar.
class AgonesFleet : public testing::Test {
protected:
    AgonesFleet() { startLedger(); }

    /// On the port that it had before, if any.
    void startLedger() {
        ledger.emplace(Arguments{"ledger", "--port", std::to_string(ledgerPort), "--data-dir",
                                 pathText(folder / "ledger"), "--ledger-password-file", password});
        ledgerPort = ledger->port();
    }

    [[nodiscard]] Variables inFleet(const Sidecar& its) const {
        return {{"STOCKADE_AGONES", "true"},
                {"AGONES_SDK_HTTP_PORT", std::to_string(its.port())},
                {"STOCKADE_LEDGER", "127.0.0.1:" + std::to_string(ledgerPort)},
                {"STOCKADE_LEDGER_PASSWORD_FILE", password},
                {"STOCKADE_MAP", "arena"},
                {"STOCKADE_BIND", "127.0.0.1"},
                {"STOCKADE_PORT", "0"}};
    }

    /// Joins as the window does, with a key and a file of pins, and leaves. Gives why it was refused, if it was.
    std::optional<CloseReason> visit(const TestServer& server, const std::string& name) const {
        const Dialer dialer = udpDialer({.server = parseServerAddress(server.address()),
                                         .identity = Identity::loadOrCreate(folder / (name + ".key")),
                                         .knownServers = folder / (name + ".pins")});
        const auto link = dialer(encodeFromClient(Hello{name}), Instant::clock::now());
        const auto closed = [&] { return link->progress() == LinkProgress::Closed; };
        EXPECT_TRUE(eventually([&] { return !link->receive(Instant::clock::now()).empty() || closed(); }));
        return closed() ? std::optional(link->failure().reason) : std::nullopt;
    }

    [[nodiscard]] bool reaches(std::string_view state) const {
        return eventually([&] { return sidecar.facts().state == state; });
    }

    ScratchFolder folder;
    std::string password = pathText(folder.write("password", "open sesame\n"));
    int ledgerPort = 0;
    std::optional<TestServer> ledger;
    Sidecar sidecar;
};

TEST_F(AgonesFleet, TheNextServerOnAPortHasItsOwnKeyAndKnowsThePlayersAndTheirBans) {
    TestServer first({}, inFleet(sidecar));
    EXPECT_EQ(visit(first, "Ada"), std::nullopt);
    EXPECT_EQ(visit(first, "Eve"), std::nullopt);
    EXPECT_EQ(first.admin({"ban", "Eve"}).status, 0);
    const std::string before = first.status();
    ASSERT_EQ(first.stop(), 0);

    const Sidecar other;
    TestServer second({"--port", std::to_string(first.port())}, inFleet(other));
    EXPECT_EQ(visit(second, "Eve"), CloseReason::Banned);
    EXPECT_EQ(visit(second, "Ada"), std::nullopt);
    EXPECT_EQ(fieldOf(second.waitForLine("joined"), "identity"), fieldOf(first.waitForLine("joined"), "identity"));
    EXPECT_NE(fieldOf(second.status(), "fingerprint"), fieldOf(before, "fingerprint"));
    EXPECT_EQ(fieldOf(second.status(), "fleet"), fieldOf(ledger->waitForLine("listening"), "fingerprint"));
    EXPECT_THAT(ledger->admin({"bans"}).output, HasSubstr("Eve"));
    EXPECT_THAT(ledger->errors() + second.errors(), Not(HasSubstr("sesame")));
}

TEST_F(AgonesFleet, AServerIsHealthyButNotReadyUntilItHasTheLists) {
    ledger->stop();
    Program server({builtProgram("stockade-server")}, inFleet(sidecar));
    Program stopped({builtProgram("stockade-server")}, inFleet(sidecar));
    ASSERT_TRUE(eventually([&] { return sidecar.facts().calls["/health"] >= 2; }));
    EXPECT_EQ(stopped.stop(), 0);
    EXPECT_EQ(sidecar.facts().calls["/ready"], 0);
    startLedger();
    EXPECT_TRUE(reaches("Ready"));
}

TEST_F(AgonesFleet, AServerAsksToBeShutDownOnlyOnceTheLedgerHasItsMatchEvenUnderANewPassword) {
    const auto rules = folder.write("brief.toml", "summary_seconds = 1\n[versus]\ntime_limit = 1");
    TestServer server({"--rules", pathText(rules)}, inFleet(sidecar));
    ASSERT_TRUE(reaches("Ready"));
    sidecar.change([](Sidecar::Facts& facts) { facts.state = "Allocated"; });
    server.waitForLine("is Allocated");
    ledger->stop();
    Program bots(
        {builtProgram("stockade-bot"), server.address(), "--count", "2", "--seconds", "600", "--name", "Robin"});
    server.waitForLine("match ended");
    bots.stop();
    ASSERT_TRUE(eventually([&] { return sidecar.facts().players.empty(); }));
    EXPECT_EQ(sidecar.facts().calls["/shutdown"], 0);

    folder.write("password", "another\n");
    startLedger();
    ASSERT_TRUE(reaches("Shutdown"));
    EXPECT_THAT(ledger->admin({"top", "--json"}).output,
                testing::AllOf(HasSubstr("Robin"), HasSubstr("\"matches\":1")));
    EXPECT_EQ(server.stop(), 0);
}

TEST_F(AgonesFleet, OutsideAgonesAStopWithoutTheLedgerFailsAndTheNextStartDelivers) {
    const Arguments flags{"--agones=false", "--data-dir", pathText(folder / "server")};
    TestServer first(flags, inFleet(sidecar));
    ledger->stop();
    EXPECT_EQ(first.admin({"ban", "192.0.2.7"}).status, 0);
    EXPECT_THAT(first.admin({"restart"}).errors, HasSubstr("the ledger is not reached"));
    EXPECT_EQ(first.stop(), 1);
    EXPECT_THAT(first.errors(), HasSubstr("sent when a server next starts there"));

    TestServer alone({"--data-dir", pathText(folder / "server")});
    EXPECT_EQ(alone.stop(), 0);
    EXPECT_THAT(alone.errors(), HasSubstr("outbox not sent"));
    TestServer keeper({"ledger", "--port", "0", "--bind", "127.0.0.1", "--data-dir", pathText(folder / "server"),
                       "--ledger-password-file", password});
    EXPECT_EQ(keeper.stop(), 0);
    EXPECT_THAT(keeper.errors(), HasSubstr("outbox not sent"));

    startLedger();
    TestServer second(flags, inFleet(sidecar));
    ledger->waitForLine("banned target=192.0.2.7");
    EXPECT_EQ(second.admin({"restart"}).status, 0);
    EXPECT_TRUE(eventually([&] { return second.errors().find("listening") != second.errors().rfind("listening"); }));
    EXPECT_EQ(second.stop(), 0);
    EXPECT_THAT(second.errors() + ledger->errors(), Not(HasSubstr("outbox not sent")));
}

TEST_F(AgonesFleet, AVouchedServerWithThePasswordIsNotTakenForTheLedger) {
    const TestServer vouched({"--password-file", password}, inFleet(sidecar));
    const std::string fleet = fieldOf(ledger->waitForLine("listening"), "fingerprint");
    for (const std::string& address : {vouched.address() + '#' + fleet, vouched.address()}) {
        const Finished finished = runToEnd({builtProgram("stockade-server"), "--ledger", address}, inFleet(sidecar));
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.errors, HasSubstr("not the fleet's own key"));
    }
}

TEST_F(AgonesFleet, ARunningServerSendsNothingToALedgerWithAnotherKey) {
    TestServer server({}, inFleet(sidecar));
    ledger->stop();
    std::filesystem::remove(folder / "ledger" / "server.key");
    startLedger();
    server.waitForLine("key has changed");
    EXPECT_THAT(ledger->errors(), Not(HasSubstr("server joined")));
}

TEST_F(AgonesFleet, ARestartIntoAgonesKeepsTheMatchButANewProcessStartsAnew) {
    const Arguments flags{"--data-dir", pathText(folder / "server"), "--config", pathText(folder.write("a.toml", ""))};
    Variables variables = inFleet(sidecar);
    variables.erase("STOCKADE_AGONES");
    TestServer first(flags, variables);
    EXPECT_EQ(visit(first, "Ada"), std::nullopt);
    folder.write("a.toml", "agones = true");
    ASSERT_EQ(first.admin({"restart"}).status, 0);
    ASSERT_TRUE(reaches("Ready"));
    first.waitForLine("match resumed");
    ASSERT_EQ(first.stop(), 0);

    TestServer second(flags, variables);
    EXPECT_THAT(second.waitForLine("starting anew"), HasSubstr("resumes no match"));
}

TEST_F(AgonesFleet, APasswordFromANamedPipeIsReadOnceAndServesEveryDial) {
    const std::string pipe = pathText(folder / "pipe");
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    std::thread([pipe] { std::ofstream(pipe) << "open sesame\n"; }).detach();
    TestServer server({"--agones=false", "--ledger-password-file", pipe}, inFleet(sidecar));
    EXPECT_THAT(server.admin({"restart"}).errors, HasSubstr("read only once"));
    ledger->stop();
    startLedger();
    ledger->waitForLine("server joined");
    EXPECT_EQ(server.stop(), 0);
}

TEST_F(AgonesFleet, BadSettingsAreNamedAndAPasswordFileFromWindowsIsNone) {
    const auto expectRefusal = [&](const Arguments& flags, const Variables& variables, const std::string& cause) {
        const Finished finished = runToEnd(joined({builtProgram("stockade-server")}, flags), variables);
        EXPECT_EQ(finished.status, 2) << cause;
        EXPECT_THAT(finished.errors, HasSubstr(cause));
    };
    Variables variables = inFleet(sidecar);
    expectRefusal({"--ledger-password-file", pathText(folder.write("wrong", "barley"))}, variables, "another password");
    expectRefusal({"--ledger-password-file", pathText(folder.write("empty", "\n"))}, variables, "holds no password");
    expectRefusal({"--ledger", ledger->address() + '#' + std::string(32, '0')}, variables, "has changed");
    expectRefusal({"--ledger", "127.0.0.1:port"}, variables, "the port must be");
    variables.erase("STOCKADE_LEDGER_PASSWORD_FILE");
    expectRefusal({}, variables, "add --ledger-password-file");
    expectRefusal({"ledger"}, variables, "add --ledger-password-file");

    const TestServer server(
        {"--ledger-password-file", pathText(folder.write("windows", "\xEF\xBB\xBFopen sesame\r\n"))}, variables);
    EXPECT_TRUE(reaches("Ready"));
}

} // namespace
} // namespace stockade
