#include "server/sim/village/trades.hpp"

#include "server/sim/spawning.hpp"
#include "server/sim/village/village.hpp"
#include "shared/math/angle.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr int workersPerQuarry = 2;

int countWorking(const World& world, KindId trade) {
    const auto outdoors = std::ranges::count_if(world.villagers, [&](UnitHandle handle) {
        const Unit* villager = world.present(handle);
        return villager != nullptr && villager->kind == trade;
    });
    return static_cast<int>(outdoors + std::ranges::count(world.shelteredVillagers, trade, &ShelteredVillager::kind));
}

/// Gives whether it found anyone in the old trade.
bool moveOne(World& world, Trade& from, Trade& to) {
    const auto outdoors = std::ranges::find_if(world.villagers, [&](UnitHandle handle) {
        return world.present(handle) != nullptr && world.present(handle)->kind == from.kind;
    });
    const auto indoors = std::ranges::find(world.shelteredVillagers, from.kind, &ShelteredVillager::kind);
    if (outdoors != world.villagers.end()) {
        retrain(world, *world.units.find(*outdoors), to.kind);
    } else if (indoors != world.shelteredVillagers.end()) {
        indoors->health *= world.rules[to.kind].health / world.rules[from.kind].health;
        indoors->kind = to.kind;
    } else {
        return false;
    }
    --from.working;
    ++to.working;
    return true;
}

/// The oldest guard has the oldest post. Those with none stand round the town centre.
void postGuards(World& world) {
    std::vector<Vec2> posts;
    for (const StructureHandle handle : world.structures.fixtures()) {
        const Structure& fixture = *world.structures.find(handle);
        if (fixture.kind == world.book.village.guardPost) posts.push_back(fixture.footprint.centre());
    }
    const Structure* centre = townCentreOf(world);
    std::size_t guards = 0;
    for (const UnitHandle handle : world.villagers) {
        const Unit* guard = world.present(handle);
        if (guard == nullptr || world.book.tuningOf<GuardRules>(guard->kind) == nullptr) continue;
        Vec2& post = world.detailsOf(*guard).home;
        if (guards < posts.size()) {
            post = posts[guards];
        } else if (centre != nullptr) {
            const Vec2 spot = centre->footprint.centre() + directionOf(137.5F * static_cast<float>(guards)) *
                                                               (world.rules[centre->kind].radius + 2 * tileSize);
            post = nearestFit(world.grid, spot, guard->body()).value_or(post);
        }
        ++guards;
    }
}

} // namespace

void openTrades(World& world) {
    for (const KindId trade : world.book.village.trades) world.standing.trades.push_back({trade});
}

bool setWanted(World& world, KindId trade, int wanted) {
    std::vector<Trade>& trades = world.standing.trades;
    const auto found = std::ranges::find(trades, trade, &Trade::kind);
    if (found == trades.end() || found == trades.begin()) return false;
    found->wanted = std::clamp(wanted, 0, maxWantedInTrade);
    return true;
}

void staffNewBuilding(World& world, KindId building) {
    const Rulebook& book = world.book;
    const auto hire = [&]<class Numbers>(std::optional<KindId> workplace, int each) {
        if (building != workplace) return;
        const auto places = std::ranges::count(world.structures, building, &Structure::kind);
        for (const Trade& trade : world.standing.trades) {
            if (book.tuningOf<Numbers>(trade.kind) == nullptr) continue;
            // One that replaces a fallen building has its workers already.
            setWanted(world, trade.kind,
                      std::max(trade.wanted, std::min(trade.wanted + each, static_cast<int>(places) * each)));
            return;
        }
    };
    hire.operator()<QuarrierRules>(book.village.quarry, workersPerQuarry);
    hire.operator()<GuardRules>(book.village.guardPost, 1);
}

void retrain(World& world, Unit& villager, KindId trade) {
    unload(world, villager);
    const Kind& kind = world.rules[trade];
    const Spawn successor{.kind = trade,
                          .position =
                              nearestFit(world.grid, villager.position, bodyOf(kind)).value_or(villager.position),
                          .facing = villager.facing,
                          .health = kind.health * std::min(villager.health / world.detailsOf(villager).maxHealth, 1.0F),
                          .name = nameOf(world, villager)};
    despawn(world, villager);
    spawn(world, successor);
}

void staffTrades(World& world) {
    std::vector<Trade>& trades = world.standing.trades;
    if (trades.empty()) return;
    for (Trade& trade : trades) trade.working = countWorking(world, trade.kind);
    for (Trade& trade : std::span(trades).subspan(1)) {
        if (trade.working > trade.wanted && moveOne(world, trade, trades.front())) break;
        if (trade.working < trade.wanted && moveOne(world, trades.front(), trade)) break;
    }
    postGuards(world);
}

} // namespace stockade
