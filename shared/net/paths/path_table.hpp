#pragma once

#include "shared/net/channel.hpp"
#include "shared/net/paths/fragments.hpp"
#include "shared/net/paths/route.hpp"

#include <deque>
#include <map>
#include <set>

namespace stockade {

/// Stands for the way to one remote end. ENet sees only this number, so the route may be of any kind, and may change.
enum class PathId : std::uint32_t {};

struct Path {
    Route route;
    std::optional<Route> former;             ///< Datagrams that were on their way when it moved still count.
    std::size_t maxBytes = minDatagramBytes; ///< A larger datagram is sent in fragments.

    // Since each was last cleared, for path MTU discovery.
    std::size_t largestSent = 0;
    std::size_t largestReceived = 0;

    std::uint8_t datagramsSplit = 0;
    Reassembly reassembly;
};

/// Maps paths to routes, and back.
class PathTable {
public:
    /// The route's path, which is new if it had none.
    PathId open(const Route& route);
    /// A path that had this route loses it.
    void move(PathId path, const Route& route);

    [[nodiscard]] std::optional<PathId> find(const Route& route) const;
    /// The reference lasts as long as the table.
    [[nodiscard]] Path& operator[](PathId path) { return paths_.at(static_cast<std::size_t>(path)); }
    [[nodiscard]] const Path& operator[](PathId path) const { return paths_.at(static_cast<std::size_t>(path)); }

    /// Closes all other paths. Their numbers will be used again.
    void keepOnly(const std::set<PathId>& inUse);
    [[nodiscard]] std::size_t size() const { return paths_.size() - closed_.size(); }

private:
    std::map<Route, PathId> byRoute_;
    std::deque<Path> paths_; ///< Indexed by PathId.
    std::vector<PathId> closed_;
};

} // namespace stockade
