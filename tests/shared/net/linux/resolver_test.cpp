#include "shared/net/queries/server_browser.hpp"
#include "shared/os/sockets/name_lookup.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/loopback/loopback.hpp"

#include <gmock/gmock.h>
#include <netdb.h>

#include <atomic>

namespace {

std::atomic<bool> slowNameAnswered;
std::atomic<int> flakyLookups;

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's --wrap gives these names.
extern "C" int __real_getaddrinfo(const char* name, const char* service, const addrinfo* hints, addrinfo** found);

extern "C" int __wrap_getaddrinfo(const char* name, const char* service, const addrinfo* hints, addrinfo** found) {
    const std::string_view host = name;
    if (host == "missing.test") return EAI_NONAME;
    if (host == "failing.test" || (host == "flaky.test" && flakyLookups++ == 0)) return EAI_AGAIN;
    if (host == "several.test" || host == "both.test") {
        std::vector addresses{"127.0.0.2", "127.0.0.2", "127.0.0.1"};
        if (host == "both.test") addresses.push_back("::1");
        addrinfo** next = found;
        for (const char* each : addresses) {
            if (const int error = __real_getaddrinfo(each, service, hints, next)) return error;
            next = &(*next)->ai_next;
        }
        return 0;
    }
    if (host == "slow.test") slowNameAnswered.wait(false);
    return __real_getaddrinfo(host.ends_with(".test") ? "127.0.0.1" : name, service, hints, found);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

TEST(Resolver, ASlowOneIsWaitedForUpToTheLimit) {
    slowNameAnswered = false;
    Loopback net;
    net.frozen = Instant{};
    const Dialer dialer = udpDialer({{"slow.test", net.server->address().port}, Identity::generate()});
    const TestClient& early = net.dial(dialer);
    net.skip(20s);
    const TestClient& late = net.dial(dialer);
    net.skip(lookupTimeout - 20s);
    EXPECT_EQ(early.link->failure().reason, CloseReason::LookupFailed);
    EXPECT_EQ(late.link->progress(), LinkProgress::Searching);

    slowNameAnswered = true;
    slowNameAnswered.notify_all();
    ASSERT_TRUE(net.until([&] { return late.connected() || late.closed(); }));
    EXPECT_TRUE(late.connected());
}

TEST(Resolver, AllAddressesOfANameAreTried) {
    std::string order;
    for (const IpAddress ip : lookUpHost("both.test").ips) order += toString(ip) + ' ';
    EXPECT_EQ(order, "127.0.0.2 ::1 127.0.0.1 ");

    Loopback net;
    const ServerAddress address{"several.test", net.server->address().port};
    UdpSocket deaf;
    deaf.listen({IpAddress::v4(0x7F000002), address.port});
    EXPECT_TRUE(net.join({address, Identity::generate()}).connected());
    ServerBrowser browser;
    browser.watch(address);
    EXPECT_TRUE(net.until([&] {
        browser.update(net.now());
        return browser.find(address) != nullptr;
    }));
}

TEST(Resolver, APassingFailureIsNotBlamedOnTheSpelling) {
    Loopback net;
    const LinkFailure passing = net.join({{"failing.test"}, Identity::generate()}).link->failure();
    EXPECT_EQ(passing.reason, CloseReason::LookupFailed);
    EXPECT_THAT(passing.text, Not(HasSubstr("spelling")));
    EXPECT_EQ(net.join({{"missing.test"}, Identity::generate()}).link->failure().reason, CloseReason::UnknownHost);

    EXPECT_THAT([] { return queryStatus({"failing.test"}); }, ThrowsMessage<std::runtime_error>(HasSubstr("just now")));
    EXPECT_THAT([] { return queryStatus({"missing.test"}); }, ThrowsMessage<std::runtime_error>(HasSubstr("spelling")));
}

TEST(Resolver, OnlyANameThatDoesNotExistIsABadAddressToListenOn) {
    const auto bindTo = [](const char* name) { return [name] { return resolveBindAddress(name); }; };
    EXPECT_THAT(bindTo("missing.test"), testing::Throws<BadInput>());
    EXPECT_THAT(bindTo("failing.test"), ThrowsMessage<std::runtime_error>(HasSubstr("just now")));
    EXPECT_THAT(bindTo("failing.test"), Not(testing::Throws<BadInput>()));
}

TEST(Resolver, TheListOfServersAsksAgainAfterAPassingFailure) {
    flakyLookups = 0;
    Loopback net;
    const ServerAddress address{"flaky.test", net.server->address().port};
    ServerBrowser browser;
    browser.watch(address);
    Instant now;
    EXPECT_TRUE(net.until([&] {
        browser.update(now += 100ms);
        return browser.find(address) != nullptr;
    }));
    EXPECT_EQ(flakyLookups, 2);
}

} // namespace
} // namespace stockade
