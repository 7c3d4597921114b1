#pragma once

#include "shared/net/address.hpp"

#include <memory>
#include <vector>

namespace stockade {

/// Blocks for as long as the resolver takes.
[[nodiscard]] std::optional<IpAddress> lookUpHost(const std::string& host);

/// Looks a name up on another thread, so that a slow resolver holds up neither a frame nor the program's exit.
class HostLookup {
public:
    explicit HostLookup(const std::string& host);

    [[nodiscard]] bool done() const;
    /// Empty until done, and afterwards if there is no such host.
    [[nodiscard]] std::optional<IpAddress> found() const;

private:
    struct Result;
    std::shared_ptr<Result> result_;
};

/// The broadcast address of each network that this machine is on.
[[nodiscard]] std::vector<IpAddress> broadcastAddresses();

} // namespace stockade
