#pragma once

#include "shared/world/ids.hpp"
#include "shared/world/map/tile.hpp"

#include <variant>

// What a player asks of the match besides moving and fighting. Orders travel reliably, and the server checks each.
namespace stockade {

/// Builds on free ground or, for a kind that improves another, in place of the structure at that corner.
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

/// Sets how many villagers should follow one of Standing::trades other than the first, which takes all the rest.
struct AssignOrder {
    KindId trade{};
    int wanted = 0;
};

/// Rings the bell, which calls the villagers indoors, or sounds the all clear.
struct BellOrder {
    bool ringing = true;
};

/// Takes a role in place of the one before. By night only a player who has never chosen can.
struct RoleOrder {
    RoleId role{};
};

/// Uses the role's ability where the player stands.
struct AbilityOrder {};

using Order =
    std::variant<BuildOrder, DemolishOrder, PickOrder, ReadyOrder, AssignOrder, BellOrder, RoleOrder, AbilityOrder>;

} // namespace stockade
