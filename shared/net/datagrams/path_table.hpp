#pragma once

#include "shared/net/datagrams/route.hpp"

#include <map>
#include <set>
#include <vector>

namespace stockade {

/// Stands for the way to one remote end. ENet sees only this number, so it need not understand the real address.
enum class PathId : std::uint32_t {};

/// Maps paths to routes, and back.
class PathTable {
public:
    /// The route's path, which is new if it had none.
    PathId open(const Route& route);
    [[nodiscard]] std::optional<PathId> find(const Route& route) const;
    /// The path must be open.
    [[nodiscard]] Route routeOf(PathId path) const;

    /// Closes all other paths. Their numbers will be used again.
    void keepOnly(const std::set<PathId>& inUse);
    [[nodiscard]] std::size_t size() const { return paths_.size(); }

private:
    std::map<Route, PathId> paths_;
    std::vector<std::optional<Route>> routes_; ///< Indexed by PathId. Empty for a closed path.
    std::vector<PathId> closed_;
};

} // namespace stockade
