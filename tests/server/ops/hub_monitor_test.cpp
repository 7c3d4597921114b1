#include "server/ops/http_client.hpp"
#include "tests/e2e/harness/test_hub.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

TEST(HubMonitor, TheRealHubIsHealthyAndCountsItsServers) {
    TestHub hub({"--http=127.0.0.1:0"});
    const std::string serving = hub.waitForLine("serving http");
    HttpClient http(static_cast<std::uint16_t>(std::stoi(serving.substr(serving.rfind(':') + 1))));
    const TestServer server({"--map=arena", "--hub", hub.address()});
    std::string metrics;
    ASSERT_TRUE(eventually([&] {
        metrics = http.get("/metrics").value().body;
        return metrics.find("\nstockade_hub_servers 1") != metrics.npos;
    }));
    EXPECT_THAT(metrics, testing::HasSubstr("\nstockade_hub_listed_servers 0"));
    EXPECT_EQ(http.get("/healthz").value().status, 200);

    const ScratchFolder folder;
    const Finished check = runToEnd({"sh", "-c", R"("$1" check metrics <"$0")", folder.write("metrics", metrics),
                                     builtProgram("../tools/promtool")});
    EXPECT_EQ(check.status, 0) << check.output << check.errors;
}

} // namespace
} // namespace stockade
