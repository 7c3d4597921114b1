#pragma once

#include "client/ui/servers/server_directory.hpp"

#include <span>
#include <unordered_map>

namespace stockade::ui {

enum class ServerSource : std::uint8_t { All, Favourites, Recent, Nearby, Hub };
enum class ServerColumn : std::uint8_t { Name, Map, Mode, Night, Players, Ping };

/// Which servers the player wants to see, and in what order.
struct ServerOrder {
    ServerSource source = ServerSource::All;
    std::string search; ///< Each word must be in the name, the map or the mode, in any letter case.
    bool hideFull = false;
    bool hideEmpty = false;
    bool hideLocked = false;
    /// With none, favourites come first, then nearby servers, then recent ones, and then the hub's by their players,
    /// with those that cannot be joined last.
    std::optional<ServerColumn> column;
    bool descending = false;

    bool operator==(const ServerOrder&) const = default;
};

/// Compared by its number, and then by its text.
using SortKey = std::pair<std::int64_t, std::string>;
/// What each of a hub's servers was first sorted by. Pings and players change all the time, and rows that followed
/// them could not be read or clicked.
using HeldSortKeys = std::unordered_map<InviteCode, SortKey>;

/// The indices of the servers to show, in order. Those that have not answered come last. It uses `held` and adds to it,
/// so the caller must clear that when the order changes.
[[nodiscard]] std::vector<std::size_t> arrangeServers(std::span<const ServerListing> servers, const ServerOrder& order,
                                                      HeldSortKeys& held);

} // namespace stockade::ui
