#include "shared/os/sockets/name_lookup.hpp"

#include "shared/os/per_system.hpp"
#include "shared/os/sockets/socket_address.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace stockade {
namespace {

/// Keeps the first address in its place, and the order within each family.
void alternateFamilies(std::vector<IpAddress>& ips) {
    for (auto next = ips.begin(); next != ips.end();) {
        const bool wasV4 = (next++)->isV4();
        const auto other = std::find_if(next, ips.end(), [wasV4](IpAddress ip) { return ip.isV4() != wasV4; });
        if (other != ips.end()) std::rotate(next, other, other + 1);
    }
}

} // namespace

LookupResult lookUpHost(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    const int error = getaddrinfo(host.c_str(), nullptr, &wanted, &found);
    if (error != 0) return {.error = lookupFailure(error)};
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
    std::vector<IpAddress> ips;
    for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
        const IpAddress ip = endpointOf(*each->ai_addr).ip;
        if (std::ranges::count(ips, ip) == 0) ips.push_back(ip);
    }
    alternateFamilies(ips);
    ips.resize(std::min(ips.size(), maxAddressesPerName));
    return {.ips = std::move(ips)};
}

struct HostLookup::Progress {
    LookupResult result;
    std::atomic<bool> done;
};

HostLookup::HostLookup(const std::string& host) : progress_(std::make_shared<Progress>()) {
    if (const std::optional<IpAddress> ip = parseIpAddress(host)) {
        progress_->result.ips = {*ip};
        progress_->done = true;
        return;
    }
    std::thread([host, progress = progress_] {
        progress->result = lookUpHost(host);
        progress->done = true;
    }).detach();
}

const LookupResult* HostLookup::result() const { return progress_->done ? &progress_->result : nullptr; }

} // namespace stockade
