#include "server/ops/router/port_mapping.hpp"
#include "server/ops/router/upnp_gateway.hpp"
#include "tests/e2e/lab_fixture.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const Arguments withUpnp{"--map", "arena", "--upnp"};

/// A home whose router runs Debian's miniupnpd.
class Upnp : public LabTest {
protected:
    void SetUp() override {
        LabTest::SetUp();
        if (IsSkipped()) return;
        if (!std::filesystem::exists(daemonProgram)) GTEST_SKIP() << "./run test unpacks miniupnpd";
        home.emplace(lab->addHome());
    }

    void startDaemon(const std::string& outsideAddress, const std::string& moreSettings = "") {
        home->router.shell(fmt::format(R"(ip address flush dev wan; ip address add {}/24 dev wan; nft '
            table inet filter {{
                chain miniupnpd {{ }}; chain prerouting_miniupnpd {{ }}; chain postrouting_miniupnpd {{ }}
                chain prerouting {{ type nat hook prerouting priority dstnat; jump prerouting_miniupnpd; }}
            }}')",
                                       outsideAddress));
        const std::string settings = folder.write(
            "miniupnpd.conf", fmt::format("ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\nipv6_disable=yes\n"
                                          "uuid=00000000-0000-4000-8000-000000000001\nminissdpdsocket={}\n{}\n",
                                          (folder / "none").string(), moreSettings));
        daemon.emplace(home->router.command({daemonProgram, "-d", "-f", settings, "-P", folder / "pid"}));
        daemon->waitForLine("HTTP listening");
    }

    std::string forwardedPorts() const { return home->router.shell("nft list chain inet filter prerouting_miniupnpd"); }

    /// miniupnpd forwards nothing from the documentation ranges. Like all of the lab, this address leads nowhere else.
    const std::string publicAddress = "11.0.0.1";
    const std::string daemonProgram = builtProgram("../tools/miniupnpd");
    ScratchFolder folder;
    std::optional<Home> home;
    std::optional<Program> daemon;
};

TEST_F(Upnp, OpensAPortForEachServerOfAHomeAndRemovesItOnExit) {
    const LabHost& guest = lab->addPublicHost(Families::V4);
    guest.shell("ip address add 11.0.0.2/24 dev wan");
    startDaemon(publicAddress);
    TestServer first(home->host, joined(withUpnp, {"--attached"}));
    const Json event = Json::parse(first.waitForLine(R"("event":"router")"));
    EXPECT_EQ(event["open"], true);
    ASSERT_EQ(event["address"], "11.0.0.1:7777") << event;
    EXPECT_THAT(adminJson(first, {"invite"})["addresses"], ElementsAre("11.0.0.1:7777", "192.168.1.2:7777"));
    const Program bot(botCommand(guest, "11.0.0.1:7777"));
    EXPECT_THAT(playerAddresses(first, 1), ElementsAre("11.0.0.2"));

    TestServer second(lab->addNeighbour(*home), joined(withUpnp, {"--name", "Next door"}));
    EXPECT_THAT(second.waitForLine("router port"), AllOf(HasSubstr("11.0.0.1:7778"), HasSubstr("7777 was taken")));
    EXPECT_THAT(askStatus(guest, "11.0.0.1:7778").output, HasSubstr("Next door"));

    EXPECT_EQ(first.stop(), 0);
    EXPECT_THAT(first.errors(), HasSubstr("router port closed"));
    EXPECT_THAT(forwardedPorts(), AllOf(Not(HasSubstr("192.168.1.2")), HasSubstr("192.168.1.3")));
}

TEST_F(Upnp, ARenewalRestoresWhatTheRouterHasForgotten) {
    startDaemon(publicAddress);
    const std::string outcome = home->host.call([] {
        std::unique_ptr<Gateway> other = findUpnpGateway({});
        PortMapping mapping({IpAddress::Any, 7777}, findUpnpGateway);
        const RouterState opened = mapping.refresh();
        if (mapping.refresh() != opened || other->remove(7777) != GatewayError::None) return opened.text;
        return toString(mapping.refresh().address.value());
    });
    EXPECT_EQ(outcome, "11.0.0.1:7777");
    EXPECT_THAT(forwardedPorts(), HasSubstr("192.168.1.2:7777"));
}

TEST_F(Upnp, SaysSoWhenTheRouterIsBehindAnother) {
    startDaemon("100.64.0.9");
    TestServer server(home->host, withUpnp);
    EXPECT_THAT(server.waitForLine("router port not open"), HasSubstr("behind another router"));
    EXPECT_THAT(adminJson(server, {"invite"})["addresses"], ElementsAre("192.168.1.2:7777"));
}

TEST_F(Upnp, SaysSoWhenTheRouterRefuses) {
    startDaemon(publicAddress, "deny 0-65535 0.0.0.0/0 0-65535");
    TestServer server(home->host, withUpnp);
    EXPECT_THAT(server.waitForLine("router port not open"), HasSubstr("did not open UDP port 7777"));
}

TEST_F(Upnp, SaysSoWhenNoRouterAnswersAndServesMeanwhile) {
    TestServer server(home->host, withUpnp);
    EXPECT_EQ(statusOf(server)["players"], 0);
    EXPECT_THAT(server.waitForLine("router port not open"), HasSubstr("No router answered"));
}

} // namespace
} // namespace stockade
