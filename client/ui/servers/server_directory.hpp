#pragma once

#include "shared/net/queries/status_query.hpp"

// What the Join page is told of servers, and what it asks.
namespace stockade::ui {

struct ServerListing {
    ServerAddress address;
    std::optional<FoundServer> found; ///< If it has answered lately, or is in the hub's list.
    bool favourite = false;
    bool recent = false;
    bool nearby = false; ///< It is on the local network.
    bool listed = false; ///< It is in the hub's list.
};

struct ServerDirectory {
    std::vector<ServerListing> servers;
    /// Rises whenever servers may have come, gone or moved within `servers`. A status or a ping changes without it.
    std::uint64_t revision = 0;
    bool hubLoading = false; ///< Its list is being read for the first time, or after a refresh.
    std::string hubFailure;  ///< In whole sentences, or empty.
};

struct ServerSearch {
    std::optional<ServerAddress> hub;
    std::vector<std::size_t> visible; ///< Indices into the last directory of the servers that are on the screen.
    bool refresh = false;             ///< Read the hub's list again.
};

/// Parses a recent or favourite server of the profile. Gives nothing for a bad one, from a file edited by hand.
[[nodiscard]] std::optional<ServerAddress> addressIn(std::string_view stored);

} // namespace stockade::ui
