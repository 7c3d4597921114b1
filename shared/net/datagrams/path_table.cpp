#include "shared/net/datagrams/path_table.hpp"

#include <cassert>

namespace stockade {

PathId PathTable::open(const Route& route) {
    if (const std::optional<PathId> known = find(route)) return *known;
    if (closed_.empty()) {
        closed_.push_back(static_cast<PathId>(routes_.size()));
        routes_.emplace_back();
    }
    const PathId path = closed_.back();
    closed_.pop_back();
    routes_[static_cast<std::size_t>(path)] = route;
    paths_[route] = path;
    return path;
}

std::optional<PathId> PathTable::find(const Route& route) const {
    const auto found = paths_.find(route);
    if (found == paths_.end()) return std::nullopt;
    return found->second;
}

Route PathTable::routeOf(PathId path) const {
    const auto index = static_cast<std::size_t>(path);
    assert(index < routes_.size() && routes_[index].has_value());
    return *routes_[index];
}

void PathTable::keepOnly(const std::set<PathId>& inUse) {
    std::erase_if(paths_, [&](const auto& entry) {
        const PathId path = entry.second;
        if (inUse.contains(path)) return false;
        routes_[static_cast<std::size_t>(path)].reset();
        closed_.push_back(path);
        return true;
    });
}

} // namespace stockade
