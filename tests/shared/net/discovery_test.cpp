#include "shared/net/queries/server_browser.hpp"
#include "tests/loopback/loopback.hpp"

#include <gmock/gmock.h>
#include <sched.h>
#include <sys/wait.h>

#include <fstream>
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

/// So that no broadcast leaves the test.
bool enterOwnNetworkNamespace() {
    const uid_t user = geteuid();
    if (unshare(user == 0 ? CLONE_NEWNET : CLONE_NEWNET | CLONE_NEWUSER) != 0) return false;
    return user == 0 || (std::ofstream("/proc/self/uid_map") << "0 " << user << " 1" << std::flush).good();
}

void findServersOnTheLan() {
    ASSERT_EQ(std::system("PATH=$PATH:/usr/sbin; ip link add lan1 type veth peer name lan2 && ip link set lo up && "
                          "ip address add 10.7.1.1/24 dev lan1 && ip link set lan1 up && "
                          "ip address add 10.7.2.1/24 dev lan2 && ip link set lan2 up"),
              0);
    Loopback net;
    const auto second = listenOnUdp({{IpAddress::Any, defaultPort + 1}, net.identity});
    net.server = listenOnUdp({{IpAddress::Any, defaultPort}, net.identity});
    net.server->setStatus({.name = "first"});
    second->setStatus({.name = "second"});
    ServerBrowser browser;
    browser.watchLan();
    ASSERT_TRUE(net.until([&] {
        browser.update(net.now());
        return second->receive(net.now()).empty() && browser.onLan().size() >= 2;
    }));
    const std::vector<FoundServer> found = browser.onLan();
    ASSERT_EQ(found.size(), 2);
    const FoundServer& first = found[found[0].status.name == "first" ? 0 : 1];
    EXPECT_THAT(toString(first.address), testing::MatchesRegex("10\\.7\\.[12]\\.1:7777"));
    EXPECT_TRUE(net.join({first.address, Identity::generate()}).connected());
    // No resolver takes an empty label, and from here none can be reached.
    EXPECT_EQ(net.join({{"no..such"}, Identity::generate()}).link->failure().reason, CloseReason::UnknownHost);
}

TEST(Lan, EachServerIsFoundOnceAndCanBeJoined) {
    constexpr int notAllowed = 77;
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        if (!enterOwnNetworkNamespace()) _exit(notAllowed);
        findServersOnTheLan();
        std::fflush(stdout);
        _exit(HasFailure() ? 1 : 0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (WEXITSTATUS(status) == notAllowed) GTEST_SKIP() << "this user may not make a network namespace";
    EXPECT_EQ(status, 0);
}

} // namespace
} // namespace stockade
