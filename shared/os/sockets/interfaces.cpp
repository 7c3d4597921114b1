#include "shared/os/sockets/interfaces.hpp"

#include "shared/os/sockets/socket_address.hpp"

#include <algorithm>
#include <span>

namespace stockade {
namespace {

struct Interface {
    IpAddress ip;
    IpAddress mask;
    bool broadcasts; ///< A tunnel does not. It is known by having no hardware address.
};

std::vector<Interface> connectedInterfaces() {
    uv_interface_address_t* all = nullptr;
    int count = 0;
    if (uv_interface_addresses(&all, &count) != 0) return {};
    std::vector<Interface> interfaces;
    for (const uv_interface_address_t& each : std::span(all, count)) {
        if (each.is_internal != 0 || each.address.address4.sin_family != AF_INET) continue;
        interfaces.push_back({endpointOf(each.address.address4).ip, endpointOf(each.netmask.netmask4).ip,
                              std::ranges::any_of(each.phys_addr, [](char byte) { return byte != 0; })});
    }
    uv_free_interface_addresses(all, count);
    return interfaces;
}

} // namespace

std::vector<std::string> interfaceAddresses() {
    std::vector<std::string> addresses;
    for (const Interface& each : connectedInterfaces()) addresses.push_back(toString(each.ip));
    return addresses;
}

std::vector<IpAddress> broadcastAddresses() {
    std::vector<IpAddress> addresses;
    for (const auto& [ip, mask, broadcasts] : connectedInterfaces()) {
        const IpAddress everyone{static_cast<std::uint32_t>(ip) | ~static_cast<std::uint32_t>(mask)};
        if (broadcasts) addresses.push_back(everyone);
    }
    return addresses;
}

} // namespace stockade
