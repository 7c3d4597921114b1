#include "shared/net/queries/server_browser.hpp"
#include "tests/loopback/loopback.hpp"

#include <gmock/gmock.h>
#include <sched.h>
#include <sys/wait.h>

#include <fstream>

namespace stockade {
namespace {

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
