#pragma once

#include "shared/os/sockets/ip_address.hpp"

#include <map>
#include <set>
#include <vector>

namespace stockade {

/// Stands for the way to one remote end. ENet sees only this number, so it need not understand the real address.
enum class PathId : std::uint32_t {};

/// Maps paths to endpoints, and back.
class PathTable {
public:
    /// The endpoint's path, which is new if it had none.
    PathId open(Endpoint endpoint);
    [[nodiscard]] std::optional<PathId> find(Endpoint endpoint) const;
    /// The path must be open.
    [[nodiscard]] Endpoint endpointOf(PathId path) const;

    /// Closes all other paths. Their numbers will be used again.
    void keepOnly(const std::set<PathId>& inUse);
    [[nodiscard]] std::size_t size() const { return paths_.size(); }

private:
    std::map<Endpoint, PathId> paths_;
    std::vector<std::optional<Endpoint>> endpoints_; ///< Indexed by PathId. Empty for a closed path.
    std::vector<PathId> closed_;
};

} // namespace stockade
