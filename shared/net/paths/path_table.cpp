#include "shared/net/paths/path_table.hpp"

#include <utility>

namespace stockade {

PathId PathTable::open(const Route& route) {
    if (const std::optional<PathId> known = find(route); known && (*this)[*known].route == route) return *known;
    if (closed_.empty()) {
        closed_.push_back(static_cast<PathId>(paths_.size()));
        paths_.emplace_back();
    }
    const PathId path = closed_.back();
    closed_.pop_back();
    (*this)[path] = {route};
    return byRoute_[route] = path;
}

void PathTable::move(PathId path, const Route& route) {
    Path& moved = (*this)[path];
    if (moved.former && find(*moved.former) == path) byRoute_.erase(*moved.former);
    moved.former = std::exchange(moved.route, route);
    byRoute_[route] = path;
}

std::optional<PathId> PathTable::find(const Route& route) const {
    const auto found = byRoute_.find(route);
    if (found == byRoute_.end()) return std::nullopt;
    return found->second;
}

void PathTable::keepOnly(const std::set<PathId>& inUse) {
    std::erase_if(byRoute_, [&](const auto& entry) { return !inUse.contains(entry.second); });
    closed_.clear();
    for (std::size_t index = 0; index < paths_.size(); ++index) {
        if (!inUse.contains(static_cast<PathId>(index))) closed_.push_back(static_cast<PathId>(index));
    }
}

} // namespace stockade
