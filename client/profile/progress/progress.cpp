#include "client/profile/progress/progress.hpp"

#include <algorithm>

namespace stockade {

void PlayerProgress::rememberServer(const std::string& address) {
    std::erase(servers, address);
    servers.insert(servers.begin(), address);
    servers.resize(std::min(servers.size(), maxServers));
}

bool PlayerProgress::addFavourite(const std::string& address) {
    if (std::ranges::count(favourites, address) > 0) return true;
    if (favourites.size() >= maxFavourites) return false;
    favourites.push_back(address);
    return true;
}

void PlayerProgress::rememberMap(MapPlayed map) {
    if (const auto before = std::ranges::find(maps, map.name, &MapPlayed::name); before != maps.end()) {
        map.nightsCleared = std::max(map.nightsCleared, before->nightsCleared);
        maps.erase(before);
    } else if (maps.size() >= maxMaps) {
        return;
    }
    maps.insert(maps.begin(), std::move(map));
}

} // namespace stockade
