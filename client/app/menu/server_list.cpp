#include "client/app/menu/server_list.hpp"

#include "shared/world/bad_input.hpp"

#include <algorithm>

namespace stockade {

ServerList::ServerList(const std::vector<std::string>& recent) {
    for (const std::string& address : recent) {
        try {
            browser_.watch(recent_.emplace_back(parseServerAddress(address)));
        } catch (const BadInput&) {
            continue; // A bad address in a hand-edited file is skipped.
        }
    }
    browser_.watchLan();
}

std::vector<ui::ServerListing> ServerList::update(Instant now) {
    browser_.update(now);
    std::vector<ui::ServerListing> servers;
    // The recent ones come first, so that a server which turns up does not move the line under the focus.
    for (const ServerAddress& address : recent_) {
        const FoundServer* found = browser_.find(address);
        servers.push_back({address, found != nullptr ? std::optional(*found) : std::nullopt, true});
    }
    for (const FoundServer& found : browser_.onLan()) {
        if (std::ranges::count(recent_, found.address) == 0) servers.push_back({found.address, found});
    }
    return servers;
}

} // namespace stockade
