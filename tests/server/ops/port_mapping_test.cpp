#include "server/ops/router/port_forwarder.hpp"
#include "server/ops/router/upnp_gateway.hpp"
#include "tests/e2e/harness/program.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <future>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

constexpr IpAddress home = IpAddress::v4(0xC0A80102);
constexpr IpAddress outside = IpAddress::v4(0xC6336401);
constexpr Endpoint ours{home, 7777};
constexpr Endpoint anotherProgram{home, 9000};

/// A router with the quirks that real ones have.
struct FakeRouter {
    class Connection final : public Gateway {
    public:
        explicit Connection(FakeRouter& router) : router_(router) {}

        IpAddress insideAddress() const override { return home; }
        std::optional<IpAddress> outsideAddress() override { return router_.on ? router_.address : std::nullopt; }

        std::optional<Endpoint> targetOf(std::uint16_t port) override {
            return router_.table.contains(port) ? std::optional(router_.table[port]) : std::nullopt;
        }

        GatewayError forward(std::uint16_t port, Endpoint target, std::chrono::seconds lease) override {
            ++router_.requests;
            if (router_.refusal != GatewayError::None) return router_.refusal;
            if (router_.onlyPermanent && lease != 0s) return GatewayError::OnlyPermanentLeases;
            if (router_.refusesRenewals && router_.table.contains(port)) return GatewayError::PortTaken;
            router_.table[port] = target;
            return GatewayError::None;
        }

        GatewayError remove(std::uint16_t port) override {
            return router_.on && router_.table.erase(port) > 0 ? GatewayError::None : GatewayError::NoAnswer;
        }

    private:
        FakeRouter& router_;
    };

    GatewayFinder finder() {
        return [this](IpAddress) { return on ? std::make_unique<Connection>(*this) : nullptr; };
    }

    bool on = true;
    std::optional<IpAddress> address = outside;
    GatewayError refusal = GatewayError::None;
    bool onlyPermanent = false;
    bool refusesRenewals = false;
    std::map<std::uint16_t, Endpoint> table;
    std::atomic<int> requests;
};

class Mapping : public testing::Test {
protected:
    FakeRouter router;
    PortMapping mapping{{IpAddress::Any, 7777}, router.finder()};
};

TEST_F(Mapping, KeepsToThePortThatItGotAndLeavesOthersAlone) {
    router.table[7777] = anotherProgram;
    const RouterState state = mapping.refresh();
    EXPECT_EQ(state.address, (Endpoint{outside, 7778}));
    EXPECT_THAT(state.text, HasSubstr("port 7777 was taken"));
    router.table.erase(7777);
    EXPECT_EQ(mapping.refresh(), state);

    router.table[7778] = anotherProgram;
    EXPECT_TRUE(mapping.remove());
    EXPECT_THAT(router.table, ElementsAre(Pair(7778, anotherProgram)));
}

TEST_F(Mapping, CopesWithARouterThatHasNoLeasesOrNoRenewals) {
    router.onlyPermanent = router.refusesRenewals = true;
    for (int round = 0; round < 2; ++round) EXPECT_EQ(mapping.refresh().address, (Endpoint{outside, 7777}));
    EXPECT_THAT(router.table, ElementsAre(Pair(7777, ours)));
}

TEST_F(Mapping, ComesBackAfterTheRouterRestartsWithANewAddress) {
    ASSERT_TRUE(mapping.refresh().address);
    router.on = false;
    router.table.clear();
    EXPECT_THAT(mapping.refresh().text, HasSubstr("No router answered"));
    router.on = true;
    router.address = IpAddress::v4(0xC6336402);
    EXPECT_EQ(mapping.refresh().address, (Endpoint{*router.address, 7777}));
}

TEST_F(Mapping, SaysWhyItCannot) {
    const auto failure = [&] {
        const RouterState state = mapping.refresh();
        return state.address ? "open" : state.text;
    };
    router.refusal = GatewayError::NotAuthorized;
    EXPECT_THAT(failure(), HasSubstr("its settings do not allow it. Forward the port to 192.168.1.2"));
    router.refusal = GatewayError{501};
    EXPECT_THAT(failure(), HasSubstr("UPnP error 501"));
    router.refusal = GatewayError::PortReserved;
    EXPECT_THAT(failure(), HasSubstr("are taken"));
    router.refusal = GatewayError::None;
    router.address = parseIpAddress("100.64.0.9");
    EXPECT_THAT(failure(), HasSubstr("100.64.0.9, is not public"));
    EXPECT_THAT(PortMapping({IpAddress::Loopback, 7777}, router.finder()).refresh().text, HasSubstr("127.0.0.1"));
    EXPECT_THAT(router.table, IsEmpty());
}

TEST(PortForwarder, RenewsReportsOnlyChangesAndRemoves) {
    FakeRouter router;
    PortForwarder forwarder(ours, router.finder(), 1ms);
    ASSERT_TRUE(eventually([&] { return forwarder.takeChange().has_value(); }));
    const int requests = router.requests;
    ASSERT_TRUE(eventually([&] { return router.requests > requests + 1; }));
    EXPECT_EQ(forwarder.takeChange(), std::nullopt);
    EXPECT_EQ(forwarder.stop(patience), PortForwarder::Removal::Removed);
    EXPECT_THAT(router.table, IsEmpty());
}

TEST(PortForwarder, NeitherWaitsForASearchNorOpensThePortAfterIt) {
    const auto router = std::make_shared<FakeRouter>();
    std::promise<void> answer;
    PortForwarder forwarder(ours, [router, answered = answer.get_future().share()](IpAddress local) {
        answered.wait();
        return router->finder()(local);
    });
    EXPECT_EQ(forwarder.stop(patience), PortForwarder::Removal::NothingHeld);
    answer.set_value();
    ASSERT_TRUE(eventually([&] { return router.use_count() == 1; }));
    EXPECT_EQ(router->requests, 0);
}

TEST(UpnpGateway, MustBeOnAPrivateNetwork) {
    EXPECT_TRUE(isLanUrl("http://192.168.1.1:5000/rootDesc.xml"));
    EXPECT_TRUE(isLanUrl("http://10.0.0.138/igd.xml"));
    for (const char* url : {"http://127.0.0.1:80/", "http://0.0.0.0/", "http://169.254.0.1/", "http://198.51.100.1/",
                            "http://router.example/", "http://10.0.0.1.example/", "ftp://10.0.0.1/", ""}) {
        EXPECT_FALSE(isLanUrl(url)) << url;
    }
}

} // namespace
} // namespace stockade
