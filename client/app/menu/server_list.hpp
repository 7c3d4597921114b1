#pragma once

#include "client/ui/menus/menu_context.hpp"

namespace stockade {

/// The servers that the player has joined lately and those on the local network, with the status of each.
class ServerList {
public:
    explicit ServerList(const std::vector<std::string>& recent);

    /// Sends status queries when they are due, and gives the list as it stands. It never waits.
    [[nodiscard]] std::vector<ui::ServerListing> update(Instant now);

private:
    ServerBrowser browser_;
    std::vector<ServerAddress> recent_;
};

} // namespace stockade
