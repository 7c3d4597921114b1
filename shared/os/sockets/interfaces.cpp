#include "shared/os/sockets/interfaces.hpp"

#include "shared/os/per_system.hpp"
#include "shared/os/sockets/socket_address.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace stockade {
namespace {

/// One address of an interface that is up.
struct InterfaceAddress {
    std::string name;
    IpAddress ip;
    IpAddress mask;
    bool broadcasts; ///< A tunnel does not. It is known by having no hardware address.
};

/// From best to worst, as a way for friends to reach this machine.
enum class LinkKind : std::uint8_t { DefaultLan, OtherLan, DefaultTunnel, OtherTunnel, VirtualBridge };

// These look like Ethernet, so only their names give them away.
constexpr std::array tunnelNames{"tap", "zt", "ham", "vpn", "Hamachi", "Radmin", "ZeroTier"};
constexpr std::array bridgeNames{"docker", "br-", "veth",  "podman",  "cni",       "flannel",    "virbr", "vmnet",
                                 "lxc",    "lxd", "incus", "vboxnet", "vEthernet", "VirtualBox", "VMware"};

std::vector<InterfaceAddress> interfaceAddresses() {
    uv_interface_address_t* all = nullptr;
    int count = 0;
    if (uv_interface_addresses(&all, &count) != 0) return {};
    std::vector<InterfaceAddress> addresses;
    for (const uv_interface_address_t& each : std::span(all, count)) {
        if (each.is_internal != 0) continue;
        const std::string label = each.name; // A further IPv4 address may be labelled eth0:1.
        addresses.push_back({label.substr(0, label.find(':')),
                             endpointOf(reinterpret_cast<const sockaddr&>(each.address)).ip,
                             endpointOf(reinterpret_cast<const sockaddr&>(each.netmask)).ip,
                             std::ranges::any_of(each.phys_addr, [](char byte) { return byte != 0; })});
    }
    uv_free_interface_addresses(all, count);
    return addresses;
}

LinkKind kindOf(const InterfaceAddress& address, bool hasDefaultRoute) {
    const auto isNamed = [&](const char* prefix) { return address.name.starts_with(prefix); };
    if (!address.broadcasts || std::ranges::any_of(tunnelNames, isNamed)) {
        return hasDefaultRoute ? LinkKind::DefaultTunnel : LinkKind::OtherTunnel;
    }
    if (hasDefaultRoute) return LinkKind::DefaultLan;
    return std::ranges::any_of(bridgeNames, isNamed) ? LinkKind::VirtualBridge : LinkKind::OtherLan;
}

} // namespace

std::vector<IpAddress> reachableAddresses() {
    const std::set<std::string> routed = interfacesWithDefaultRoute();
    const std::set<IpAddress> shortLived = shortLivedAddresses();
    std::vector<InterfaceAddress> all = interfaceAddresses();
    std::ranges::stable_sort(all, {}, [&](const InterfaceAddress& each) {
        return std::tuple(kindOf(each, routed.contains(each.name)), !each.ip.isV4(), !each.ip.isPublic());
    });
    std::vector<IpAddress> addresses;
    for (const InterfaceAddress& each : all) {
        if (each.ip.isLinkLocal() || shortLived.contains(each.ip)) continue;
        addresses.push_back(each.ip);
    }
    return addresses;
}

std::vector<IpAddress> broadcastAddresses() {
    constexpr std::array<std::uint8_t, 16> allNodes{0xFF, 0x02, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    std::set<IpAddress> addresses;
    for (const auto& [name, ip, mask, broadcasts] : interfaceAddresses()) {
        if (!broadcasts) continue;
        if (ip.isV4()) addresses.insert(IpAddress::v4(ip.v4Bits() | ~mask.v4Bits()));
        if (ip.scope != 0) addresses.insert({allNodes, ip.scope});
    }
    return {addresses.begin(), addresses.end()};
}

} // namespace stockade
