#include "server/ops/monitor.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/e2e/harness/test_server.hpp"
#include "tests/loopback/tcp_socket.hpp"

#include <gmock/gmock.h>

#include <list>
#include <thread>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;

std::string pageAt(std::uint16_t port, const std::string& path) {
    const std::string reply = TcpSocket(port).ask("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
    return reply.substr(reply.find("\r\n\r\n") + 4);
}

class MonitorTest : public testing::Test {
protected:
    MonitorTest() { heartbeat.beat(Instant::clock::now() + 1h); }

    [[nodiscard]] std::string ask(const std::string& request) const { return TcpSocket(port).ask(request); }
    [[nodiscard]] std::string page(const std::string& path) const { return pageAt(port, path); }

    Heartbeat heartbeat;
    std::optional<Monitor> monitor{std::in_place, Endpoint{IpAddress::Loopback, 0}, heartbeat};
    std::uint16_t port = monitor->address().port;
};

TEST(Heartbeat, IsAliveFromItsFirstBeatUntilItIsStuck) {
    Heartbeat heartbeat;
    const Instant now;
    EXPECT_FALSE(heartbeat.alive(now));
    heartbeat.beat(now);
    EXPECT_TRUE(heartbeat.alive(now + 4999ms));
    EXPECT_FALSE(heartbeat.alive(now + 5s));
}

TEST_F(MonitorTest, HealthFailsWhileTheLoopIsStuck) {
    EXPECT_THAT(ask("GET /healthz HTTP/1.1\r\n\r\n"), StartsWith("HTTP/1.1 200"));
    heartbeat.beat(Instant::clock::now() - Heartbeat::stuckAfter);
    EXPECT_THAT(ask("GET /healthz HTTP/1.1\r\n\r\n"), StartsWith("HTTP/1.1 503"));
}

TEST_F(MonitorTest, StatusKeepsItsKeysAndAnyNameStaysText) {
    monitor->setReadings({{"\"Caf\u00E9\"\n\xFF", "0.1.0", "village", "hunt", 3, 16, 600, 2, 4, 120, 900}, 1});
    EXPECT_EQ(page("/status?pretty"),
              R"({"name":"\"Caf\u00e9\"\n\ufffd","version":"0.1.0","map":"village","mode":"hunt","players":3,)"
              R"("max_players":16,"spectators":1,"tick":600,"late_ticks":2,"night":4,"wood":120,"creatures":900,)"
              R"("paused":false})"
              "\n");
}

TEST_F(MonitorTest, MetricsKeepTheirNames) {
    const ServerStatus status{"a\"} 1\nb\\\xFF", "0.1.0", "village", "hunt", 3, 16, 600, 2, 4, 120, 900};
    monitor->setReadings({status, 1, {10, 5'000'000'000, 30, 40}, {250ms, 0.5F}, 6, 7});
    monitor->timePhase("think", 3ms);
    monitor->timePhase("think", 20ms);
    monitor->countRefusal(CloseReason::Banned);
    const std::string metrics = page("/metrics");
    for (const char* line : {R"(stockade_info{version="0.1.0",name="a\"} 1 b\\)",
                             "stockade_players 3\n",
                             "stockade_max_players 16\n",
                             "stockade_spectators 1\n",
                             "stockade_creatures 900\n",
                             "stockade_night 4\n",
                             "stockade_wood 120\n",
                             "stockade_match_tick 600\n",
                             "stockade_late_ticks_total 2\n",
                             "stockade_network_bytes_total{direction=\"out\"} 5000000000\n",
                             "stockade_network_datagrams_total{direction=\"in\"} 30\n",
                             "stockade_loss_ratio 0.5\n",
                             "stockade_save_failures_total 6\n",
                             "stockade_log_lines_dropped_total 7\n",
                             "stockade_round_trip_seconds 0.25\n",
                             "stockade_tick_seconds_bucket{phase=\"think\",le=\"0.0167\"} 1\n",
                             "stockade_tick_seconds_count{phase=\"think\"} 2\n",
                             "stockade_tick_seconds_count{phase=\"total\"} 0\n",
                             "stockade_refusals_total{reason=\"banned\"} 1\n",
                             "stockade_refusals_total{reason=\"wrong_password\"} 0\n",
                             "process_cpu_seconds_total ",
                             "process_resident_memory_bytes ",
                             "process_open_fds ",
                             "process_start_time_seconds "}) {
        EXPECT_THAT(metrics, HasSubstr(std::string("\n") + line));
    }
}

TEST_F(MonitorTest, PromtoolAcceptsTheMetrics) {
    monitor->setReadings({{.name = "a\"} 1\nb\\\xFF"}});
    monitor->timePhase("think", 3ms);
    const ScratchFolder folder;
    const std::string file = folder.write("metrics", page("/metrics"));
    const Finished check =
        runToEnd({"sh", "-c", R"("$1" check metrics <"$0")", file, builtProgram("../tools/promtool")});
    EXPECT_EQ(check.status, 0) << check.output << check.errors;
}

TEST_F(MonitorTest, PagesCanOnlyBeRead) {
    EXPECT_THAT(ask("HEAD /status HTTP/1.0\r\n\r\n"), AllOf(StartsWith("HTTP/1.1 200"), testing::EndsWith("\r\n\r\n")));
    EXPECT_THAT(ask("POST /status HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"), StartsWith("HTTP/1.1 405"));
    EXPECT_THAT(ask("GET /../server.key HTTP/1.1\r\n\r\n"), AllOf(StartsWith("HTTP/1.1 404"), HasSubstr("/metrics")));
    EXPECT_THAT(ask("\x16\x03\x01 hello\r\n\r\n"), AnyOf(StartsWith("HTTP/1.1 400"), testing::IsEmpty()));
}

TEST_F(MonitorTest, ARequestHasALimitOfSize) {
    const auto padded = [](std::size_t bytes) {
        const std::string start = "GET /healthz HTTP/1.1\r\nPad: ";
        return start + std::string(bytes - start.size() - 4, 'a') + "\r\n\r\n";
    };
    EXPECT_THAT(ask(padded(HttpServer::maxRequestBytes)), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(ask(padded(HttpServer::maxRequestBytes + 1)), testing::Not(StartsWith("HTTP/1.1 200")));
}

TEST_F(MonitorTest, RangesNeitherMultiplyTheReplyNorHarmTheServer) {
    for (const std::string piece : {"0-,", "9", " ", "5-1,"}) {
        std::string request = "GET /metrics HTTP/1.1\r\nRange: bytes=0-,";
        while (request.size() < HttpServer::maxRequestBytes - 20) request += piece;
        EXPECT_LT(ask(request + "0-\r\n\r\n").size(), 2 * page("/metrics").size());
    }
}

TEST_F(MonitorTest, ATrickleIsCutOff) {
    const TcpSocket slow(port);
    slow.send("GET /healthz HTTP/1.1\r\nPad: ");
    int sent = 0;
    for (; sent < 600 && slow.send("a"); ++sent) std::this_thread::sleep_for(100ms);
    EXPECT_LT(sent, 600);
}

TEST_F(MonitorTest, SilentClientsDelayOthersButShutNobodyOut) {
    std::list<TcpSocket> silent;
    for (int each = 0; each < HttpServer::maxConnections + 2; ++each) silent.emplace_back(port);
    EXPECT_EQ(page("/healthz"), "ok\n");
    monitor.reset();
    for (const TcpSocket& each : silent) EXPECT_EQ(each.receive(), "");
}

TEST_F(MonitorTest, APortInUseIsNamed) {
    EXPECT_THAT([&] { return Monitor(monitor->address(), heartbeat).address(); },
                testing::ThrowsMessage<std::system_error>(HasSubstr("TCP port " + std::to_string(port))));
}

TEST(HttpAddress, IsAnAddressAndAPort) {
    EXPECT_EQ(parseHttpAddress("127.0.0.1:9100"), (Endpoint{IpAddress::Loopback, 9100}));
    EXPECT_EQ(parseHttpAddress(":9100"), (Endpoint{IpAddress::Any, 9100}));
    EXPECT_EQ(toString(parseHttpAddress("[::1]:9100")), "[::1]:9100");
    for (const char* wrong : {"9100", "127.0.0.1", "127.0.0.1:", "127.0.0.1:65536", "::1:80", "[::1]", "http://a:80"}) {
        EXPECT_THAT([&] { return parseHttpAddress(wrong); }, testing::ThrowsMessage<BadInput>(HasSubstr("ADDR:PORT")));
    }
}

TEST(RealServer, ReportsItsPlayersAndEachPhaseOfTheTick) {
    TestServer server({"--http", "127.0.0.1:0"});
    const std::string line = server.waitForLine("serving http");
    const auto port = static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
    EXPECT_EQ(pageAt(port, "/healthz"), "ok\n");

    const Program bots({builtProgram("stockade-bot"), server.address(), "--count", "2", "--seconds", "600"});
    ASSERT_TRUE(eventually([&] { return pageAt(port, "/status").find("\"players\":2") != std::string::npos; }));
    const std::string metrics = pageAt(port, "/metrics");
    for (const std::string phase :
         {"receive", "players", "think", "paths", "move", "combat", "rules", "replicate", "send", "total"}) {
        EXPECT_THAT(metrics, testing::ContainsRegex("stockade_tick_seconds_count.phase=\"" + phase + "\". [1-9]"));
    }
    EXPECT_EQ(server.stop(), 0);
}

} // namespace
} // namespace stockade
