#include "shared/net/queries/server_browser.hpp"
#include "tests/e2e/lab_fixture.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::UnorderedElementsAre;

const Arguments smallMap{"--map", "arena"};

/// The servers that the window's list would show, one on each line.
std::string serversOnLan(const LabHost& host) {
    return host.call([] {
        ServerBrowser browser;
        browser.watchLan();
        std::string list;
        const auto refresh = [&] {
            browser.update(Instant::clock::now());
            list.clear();
            for (const FoundServer& server : browser.onLan()) list += toString(server.address) + '\n';
            return !list.empty();
        };
        // The server answers in order, so once it has answered this, it has answered in every family.
        if (eventually(refresh)) std::ignore = queryStatus(browser.onLan().front().address, patience);
        refresh();
        return list;
    });
}

class Addresses : public LabTest {
protected:
    /// A friend finds the server on the LAN, asks its status, joins, and is banned.
    void expectAllToWorkWith(Families families, const std::string& listing, const std::string& banned) {
        const LabHost& host = lab->addPublicHost(families);
        const LabHost& guest = lab->addPublicHost(families);
        const TestServer server(host, smallMap);
        const std::string address = adminJson(server, {"invite"})["addresses"][0];
        EXPECT_EQ(askStatus(guest, address).status, 0);
        EXPECT_EQ(runToEnd(host.command({builtProgram("stockade-server"), "status"})).status, 0);
        const std::string listed = serversOnLan(guest);
        ASSERT_THAT(listed, MatchesRegex(listing + "\n"));

        Program bot(botCommand(guest, address));
        const std::string guestIp = guest.v4.empty() ? guest.v6 : guest.v4;
        EXPECT_THAT(playerAddresses(server, 1), ElementsAre(guestIp));
        const Program fromTheList(botCommand(guest, listed));
        ASSERT_TRUE(playersBecome(server, 2));
        EXPECT_EQ(adminJson(server, {"ban", guestIp})["banned"]["target"], banned);
        EXPECT_EQ(bot.wait(), 1);
        EXPECT_THAT(bot.errors(), HasSubstr("banned"));
    }
};

TEST_F(Addresses, AllWorksOverIpv4Alone) { expectAllToWorkWith(Families::V4, "198.51.100.1:7777", "198.51.100.2"); }

TEST_F(Addresses, AllWorksOverIpv6Alone) {
    expectAllToWorkWith(Families::V6, R"(\[fe80::[0-9a-f:]+%[0-9]+\]:7777)", "2001:db8:2::/64");
}

TEST_F(Addresses, AllWorksOverBothAndTheServerIsListedOnce) {
    expectAllToWorkWith(Families::Both, "198.51.100.1:7777", "198.51.100.2");
}

TEST_F(Addresses, OneServerHasPlayersOfBothFamiliesAndABanFollowsANewAddressInTheSameNetwork) {
    const LabHost& host = lab->addPublicHost();
    const LabHost& old = lab->addPublicHost(Families::V4);
    const LabHost& modern = lab->addPublicHost(Families::V6);
    const TestServer server(host, smallMap);
    const Program first(botCommand(old, host.v4));
    const Program second(botCommand(modern, host.v6));
    EXPECT_THAT(playerAddresses(server, 2), UnorderedElementsAre(old.v4, modern.v6));

    ASSERT_EQ(server.admin({"ban", modern.v6}).status, 0);
    modern.shell(fmt::format("ip address del {0}/32 dev wan; ip address add {0}:2/32 dev wan nodad", modern.v6));
    EXPECT_THAT(runToEnd(botCommand(modern, host.v6)).errors, HasSubstr("banned"));
    EXPECT_THAT(playerAddresses(server, 1), ElementsAre(old.v4));
}

TEST_F(Addresses, AServerBoundToIpv4AloneInvitesToNoOtherFamily) {
    const TestServer server(lab->addPublicHost(), joined(smallMap, {"--bind", "0.0.0.0"}));
    EXPECT_THAT(adminJson(server, {"invite"})["addresses"], ElementsAre("198.51.100.1:7777"));
}

TEST_F(Addresses, AHostRepliesFromTheAddressThatWasAsked) {
    const LabHost& host = lab->addPublicHost();
    const LabHost& guest = lab->addPublicHost();
    host.shell("ip address add 198.51.100.99/24 dev wan; ip address add 2001:db8:99::1/32 dev wan nodad");
    // Like a home router, this drops a reply from any address but the one that was asked.
    guest.shell("nft 'table inet firewall { chain input { type filter hook input priority filter; "
                "meta l4proto udp ct state new drop; }; }'");
    const TestServer server(host, smallMap);
    std::list<Program> bots;
    for (const char* address : {"198.51.100.1", "198.51.100.99", "2001:db8:1::1", "2001:db8:99::1"}) {
        ASSERT_EQ(askStatus(guest, address).status, 0) << address;
        bots.emplace_back(botCommand(guest, address));
    }
    EXPECT_TRUE(playersBecome(server, 4));
}

TEST_F(Addresses, TheInviteNamesTheLanBeforeATunnelAndABridge) {
    const LabHost& host = lab->addHome().host;
    // The LAN's interface is made anew, so that the system lists it last. The VPN takes all traffic, as OpenVPN does.
    host.shell(
        "ip link set lan down; echo 0 > /proc/sys/net/ipv6/conf/default/disable_ipv6;"
        "for name in docker0 tap0 eth0; do ip link add $name up type veth peer name to-$name;"
        "ip link set to-$name up; done;"
        "ip address add 172.17.0.1/16 dev docker0; ip address add 10.8.0.2/24 dev tap0;"
        "ip address add fd00::2/64 dev eth0 nodad; ip address add 2001:db8:7::2/64 dev eth0 nodad;"
        "ip address add 2001:db8:8::2/64 dev eth0 nodad preferred_lft 0; ip address add 192.168.7.2/24 dev eth0;"
        "ip route add default via 192.168.7.1; ip route add 0.0.0.0/1 dev tap0; ip route add 128.0.0.0/1 dev tap0");
    const TestServer server(host, smallMap);
    Json addresses;
    EXPECT_TRUE(eventually([&] { return (addresses = adminJson(server, {"invite"})["addresses"]).size() >= 5; }));
    EXPECT_THAT(addresses, ElementsAre("192.168.7.2:7777", "[2001:db8:7::2]:7777", "[fd00::2]:7777", "10.8.0.2:7777",
                                       "172.17.0.1:7777"));
}

TEST_F(Addresses, HealthIsServedOverIpv6) {
    const LabHost& host = lab->addPublicHost(Families::V6);
    TestServer server(host, joined(smallMap, {"--bind", host.v6, "--http", "[::]:7780"}));
    EXPECT_THAT(server.waitForLine("listening"), HasSubstr(host.v6));
    const std::string fetch = fmt::format(
        R"(bash -c 'exec 3<>/dev/tcp/{}/7780; printf "GET /healthz HTTP/1.0\r\n\r\n" >&3; cat <&3')", host.v6);
    EXPECT_THAT(lab->addPublicHost(Families::V6).shell(fetch), HasSubstr("200 OK"));
}

TEST_F(Addresses, AHomeRouterLetsPlayersOutAndNobodyIn) {
    const LabHost& outside = lab->addPublicHost();
    const Home ordinary = lab->addHome(Nat::Ordinary);
    const Home symmetric = lab->addHome(Nat::Symmetric);
    const TestServer server(outside, smallMap);
    const Program first(botCommand(ordinary.host, outside.v4));
    const Program second(botCommand(symmetric.host, outside.v4));
    EXPECT_THAT(playerAddresses(server, 2), UnorderedElementsAre(ordinary.router.v4, symmetric.router.v4));

    const TestServer atHome(ordinary.host, smallMap);
    EXPECT_EQ(askStatus(lab->addNeighbour(ordinary), ordinary.host.v4).status, 0);
    EXPECT_THAT(askStatus(outside, ordinary.router.v4).errors, HasSubstr("No answer"));
}

} // namespace
} // namespace stockade
