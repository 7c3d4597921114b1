#include "shared/net/datagrams/host_lookup.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <atomic>
#include <cerrno>
#include <system_error>
#include <thread>

namespace stockade {
namespace {

IpAddress ipOfSocket(const sockaddr* address) {
    return IpAddress{ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr)};
}

} // namespace

LookupResult lookUpHost(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    const int error = getaddrinfo(host.c_str(), nullptr, &wanted, &found);
    if (error == EAI_NONAME || error == EAI_NODATA || error == EAI_ADDRFAMILY) return {};
    if (error != 0)
        return {.trouble = error == EAI_SYSTEM ? std::generic_category().message(errno) : gai_strerror(error)};
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
    return {.ip = ipOfSocket(found->ai_addr)};
}

struct HostLookup::Progress {
    LookupResult result;
    std::atomic<bool> done;
};

HostLookup::HostLookup(const std::string& host) : progress_(std::make_shared<Progress>()) {
    progress_->result.ip = parseIpAddress(host);
    progress_->done = progress_->result.ip.has_value();
    if (progress_->done) return;
    std::thread([host, progress = progress_] {
        progress->result = lookUpHost(host);
        progress->done = true;
    }).detach();
}

const LookupResult* HostLookup::result() const { return progress_->done ? &progress_->result : nullptr; }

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
