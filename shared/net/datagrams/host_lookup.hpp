#pragma once

#include "shared/net/address.hpp"

#include <chrono>
#include <memory>
#include <vector>

namespace stockade {

/// With neither field set, there is no such host.
struct LookupResult {
    std::optional<IpAddress> ip;
    std::string trouble; ///< Why the resolver could not say, which may pass.
};

/// Blocks for as long as the resolver takes.
[[nodiscard]] LookupResult lookUpHost(const std::string& host);

/// Longer than glibc takes to try three silent name servers twice each.
inline constexpr std::chrono::seconds lookupPatience{60};

/// Looks a name up on another thread, so that a slow resolver holds up neither a frame nor the program's exit.
class HostLookup {
public:
    explicit HostLookup(const std::string& host);

    /// Null until the resolver has answered.
    [[nodiscard]] const LookupResult* result() const;

private:
    struct Progress;
    std::shared_ptr<Progress> progress_;
};

/// The broadcast address of each network that this machine is on.
[[nodiscard]] std::vector<IpAddress> broadcastAddresses();

} // namespace stockade
