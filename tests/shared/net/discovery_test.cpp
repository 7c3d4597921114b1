#include "shared/net/queries/server_browser.hpp"
#include "tests/loopback/loopback.hpp"

#include <gmock/gmock.h>

#include <future>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Status, IsAnsweredOnTheGamePort) {
    Loopback net("sesame");
    net.server->setStatus({.name = "Our village", .players = 3});
    ServerAddress address = net.settings().server;
    const auto ask = [&] {
        auto asking = std::async(std::launch::async, [&] { return queryStatus(address, 60s); });
        EXPECT_TRUE(net.until([&] { return asking.wait_for(0s) == std::future_status::ready; }));
        return asking.get().status;
    };
    const ServerStatus expected{.name = "Our village",
                                .players = 3,
                                .protocol = protocolVersion,
                                .needsPassword = true,
                                .key = net.identity.publicKey()};
    EXPECT_EQ(ask(), expected);
    address.fingerprint = std::string(32, '0');
    EXPECT_THAT(ask, ThrowsMessage<std::runtime_error>(HasSubstr("has changed")));
}

TEST(Status, SilenceIsAnError) {
    const PlainSocket deaf;
    const auto ask = [&] { return queryStatus({"127.0.0.1", deaf.host.address().port}, 50ms); };
    EXPECT_THAT(ask, ThrowsMessage<std::runtime_error>(HasSubstr("No answer from 127.0.0.1")));
}

TEST(Status, ABrowserForgetsAServerThatStopsAnswering) {
    Loopback net;
    ServerBrowser browser;
    const ServerAddress address = net.settings().server;
    browser.watch(address);
    ASSERT_TRUE(net.until([&] {
        browser.update(net.now());
        return browser.find(address) != nullptr;
    }));
    net.server.reset();
    browser.update(net.now());
    browser.update(net.now() + 5s);
    EXPECT_EQ(browser.find(address), nullptr);
    EXPECT_TRUE(browser.onLan().empty());
}

} // namespace
} // namespace stockade
