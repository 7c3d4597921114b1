#include "shared/os/sockets/name_lookup.hpp"

#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/system_error.hpp"

#include <atomic>
#include <thread>

namespace stockade {

LookupResult lookUpHost(const std::string& host) {
    const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    const int error = getaddrinfo(host.c_str(), nullptr, &wanted, &found);
    if (error == EAI_NONAME || error == EAI_NODATA || error == EAI_ADDRFAMILY) return {};
    if (error != 0) return {.error = error == EAI_SYSTEM ? lastSystemError().message() : gai_strerror(error)};
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
    return {.ip = endpointOf(*reinterpret_cast<const sockaddr_in*>(found->ai_addr)).ip};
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

} // namespace stockade
