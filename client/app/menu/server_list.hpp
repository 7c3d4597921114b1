#pragma once

#include "client/ui/menus/menu_context.hpp"

namespace stockade {

/// The servers that the player has joined lately and those on the local network, with what they answer.
class ServerList {
public:
    explicit ServerList(const std::vector<std::string>& recent);

    /// Asks again if that is due. Never waits.
    [[nodiscard]] std::vector<ui::ServerListing> update(Instant now);

private:
    ServerBrowser browser_;
    std::vector<ServerAddress> recent_;
};

} // namespace stockade
