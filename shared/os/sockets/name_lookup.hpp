#pragma once

#include "shared/os/sockets/ip_address.hpp"

#include <chrono>
#include <memory>
#include <vector>

namespace stockade {

/// A name's further addresses are ignored.
inline constexpr std::size_t maxAddressesPerName = 8;

/// With neither field set, there is no such host.
struct LookupResult {
    /// In the order of RFC 8305: the system's favourite first, and then the two families by turns.
    std::vector<IpAddress> ips;
    std::string error; ///< Why the resolver gave no answer. A later try may succeed.
};

/// Blocks for as long as the resolver takes.
[[nodiscard]] LookupResult lookUpHost(const std::string& host);

/// How long to wait for a HostLookup: longer than glibc takes to try three silent name servers twice each.
inline constexpr std::chrono::seconds lookupTimeout{60};

/// Looks a name up on another thread, so that a slow resolver holds up neither a frame nor the program's exit.
class HostLookup {
public:
    explicit HostLookup(const std::string& host);

    /// Null until the resolver has answered.
    [[nodiscard]] const LookupResult* result() const;

private:
    struct Progress;
    std::shared_ptr<Progress> progress_; ///< Shared with the thread, which may outlive this.
};

} // namespace stockade
