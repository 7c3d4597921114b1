#include "shared/net/host_lookup.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <atomic>
#include <thread>

namespace stockade {
namespace {

IpAddress ipOfSocket(const sockaddr* address) {
    return IpAddress{ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr)};
}

} // namespace

std::optional<IpAddress> lookUpHost(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (getaddrinfo(host.c_str(), nullptr, &wanted, &found) != 0) return std::nullopt;
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
    return ipOfSocket(found->ai_addr);
}

struct HostLookup::Result {
    std::optional<IpAddress> ip;
    std::atomic<bool> done;
};

HostLookup::HostLookup(const std::string& host) : result_(std::make_shared<Result>()) {
    result_->ip = parseIpAddress(host);
    result_->done = result_->ip.has_value();
    if (result_->done) return;
    std::thread([host, result = result_] {
        result->ip = lookUpHost(host);
        result->done = true;
    }).detach();
}

bool HostLookup::done() const { return result_->done; }

std::optional<IpAddress> HostLookup::found() const { return done() ? result_->ip : std::nullopt; }

std::vector<IpAddress> broadcastAddresses() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) return {};
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
    std::vector<IpAddress> addresses;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        constexpr unsigned usable = IFF_UP | IFF_BROADCAST;
        if ((each->ifa_flags & usable) != usable || !each->ifa_addr || each->ifa_addr->sa_family != AF_INET) continue;
        const auto ip = static_cast<std::uint32_t>(ipOfSocket(each->ifa_addr));
        const auto mask = static_cast<std::uint32_t>(ipOfSocket(each->ifa_netmask));
        addresses.push_back(IpAddress{ip | ~mask});
    }
    return addresses;
}

} // namespace stockade
