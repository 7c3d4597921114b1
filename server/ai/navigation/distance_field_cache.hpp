#pragma once

#include "server/sim/state/world.hpp"
#include "shared/nav/fields/distance_field.hpp"

#include <map>

namespace stockade {

/// One DistanceField for each player whom rangers hunt. The fields share a budget round robin, and one that nobody has
/// asked for in five seconds is dropped.
class DistanceFieldCache {
public:
    /// Takes effect at the next advance().
    void request(UnitHandle player) { requested_.push_back(player); }
    /// One tick's work on the fields.
    void advance(const World& world, const WalkMap& map);

    [[nodiscard]] const DistanceField* find(UnitHandle player) const;

private:
    struct Entry {
        UnitHandle player;
        DistanceField field;
        Tick requestedAt{};
    };

    std::vector<UnitHandle> requested_;
    std::map<std::uint32_t, Entry> entries_; ///< By the index of the player's handle.
    std::uint32_t nextToServe_ = 0;          ///< The key from which the round robin goes on.
};

} // namespace stockade
