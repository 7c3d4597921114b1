#include "shared/net/datagrams/path_table.hpp"

#include <cassert>

namespace stockade {

PathId PathTable::open(Endpoint endpoint) {
    if (const std::optional<PathId> known = find(endpoint)) return *known;
    if (closed_.empty()) {
        closed_.push_back(static_cast<PathId>(endpoints_.size()));
        endpoints_.emplace_back();
    }
    const PathId path = closed_.back();
    closed_.pop_back();
    endpoints_[static_cast<std::size_t>(path)] = endpoint;
    paths_[endpoint] = path;
    return path;
}

std::optional<PathId> PathTable::find(Endpoint endpoint) const {
    const auto found = paths_.find(endpoint);
    if (found == paths_.end()) return std::nullopt;
    return found->second;
}

Endpoint PathTable::endpointOf(PathId path) const {
    const auto index = static_cast<std::size_t>(path);
    assert(index < endpoints_.size() && endpoints_[index].has_value());
    return *endpoints_[index];
}

void PathTable::keepOnly(const std::set<PathId>& inUse) {
    std::erase_if(paths_, [&](const auto& entry) {
        const PathId path = entry.second;
        if (inUse.contains(path)) return false;
        endpoints_[static_cast<std::size_t>(path)].reset();
        closed_.push_back(path);
        return true;
    });
}

} // namespace stockade
