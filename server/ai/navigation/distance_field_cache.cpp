#include "server/ai/navigation/distance_field_cache.hpp"

#include "server/ai/navigation/budgets.hpp"

namespace stockade {
namespace {

constexpr int ticksKeptUnused = ticksIn(5);

} // namespace

const DistanceField* DistanceFieldCache::find(UnitHandle player) const {
    const auto found = entries_.find(player.index);
    return found != entries_.end() && found->second.player == player ? &found->second.field : nullptr;
}

void DistanceFieldCache::advance(const World& world, const WalkMap& map) {
    // Among many players a ranger is never far from one, and small fields are renewed sooner.
    const int reach = world.index.players.entries().size() > 16 ? 16 : 48;
    for (const UnitHandle player : requested_) {
        if (find(player) == nullptr) entries_.insert_or_assign(player.index, Entry{player, DistanceField(reach)});
        entries_.at(player.index).requestedAt = world.now;
    }
    requested_.clear();
    std::erase_if(entries_, [&](const auto& item) {
        return world.present(item.second.player) == nullptr || world.now - item.second.requestedAt > ticksKeptUnused;
    });

    int budget = fieldBudget(world);
    auto item = entries_.lower_bound(nextToServe_);
    for (std::size_t served = 0; served < entries_.size() && budget > 0; ++served, ++item) {
        if (item == entries_.end()) item = entries_.begin();
        nextToServe_ = item->first + 1;
        const Tile root = tileAt(world.units.find(item->second.player)->position);
        budget -= item->second.field.follow(map, root, budget);
    }
}

} // namespace stockade
