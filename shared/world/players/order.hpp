#pragma once

#include "shared/world/ids.hpp"
#include "shared/world/map/tile.hpp"

#include <variant>

// What a player asks of the match besides moving and fighting. Orders travel reliably, and the server checks each.
namespace stockade {

struct BuildOrder {
    KindId kind{};
    Tile corner;
};

/// Takes down the building on a tile, for part of its cost.
struct DemolishOrder {
    Tile tile;
};

/// Takes one of the upgrades on offer.
struct PickOrder {
    UpgradeId upgrade{};
};

/// By day, ready for the night. At the summary of a won match, a wish to play on endlessly.
struct ReadyOrder {
    bool ready = true;
};

using Order = std::variant<BuildOrder, DemolishOrder, PickOrder, ReadyOrder>;

} // namespace stockade
