#include "shared/pilot/tasks/village_plan.hpp"

#include "shared/pilot/tasks/plot.hpp"
#include "shared/pilot/tasks/team.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

constexpr int villagersPerMason = 7;
constexpr int lossesForBell = 2;
constexpr int maxTowerRounds = 12;

/// One step of the build order.
struct Need {
    std::string_view kind;
    std::optional<BuildOrder> (Plot::*site)(KindId) const;
    int count = 1000; ///< How many the village should have, at the most.
    bool byDayOnly = false;
};

constexpr std::array needs{
    Need{"sawmill", &Plot::home, 1},         Need{"tower", &Plot::tower, 1},
    Need{"house", &Plot::home, 3},           Need{"wall", &Plot::ringPiece},
    Need{"tower", &Plot::tower, 2},          Need{"house", &Plot::home, 5},
    Need{"catapult", &Plot::tower, 1},       Need{"torch", &Plot::torch, 16, true},
    Need{"ballista_tower", &Plot::tower, 1}, Need{"quarry", &Plot::quarry, 1, true},
    Need{"spikes", &Plot::trap, 8, true},    Need{"tar_pit", &Plot::trap, 8, true},
    Need{"house", &Plot::home, 6},           Need{"guard_post", &Plot::post, 1},
};

/// After the needs, towers are added in rounds, with so many of each kind in a round.
constexpr std::array towerRound{std::pair{"tower", 1}, std::pair{"ballista_tower", 1}, std::pair{"catapult", 1},
                                std::pair{"frost_tower", 1}};

std::optional<KindId> buildable(const Scene& scene, std::string_view name) {
    const auto kind = scene.rules.kindNamed(name);
    if (!kind) return std::nullopt;
    const int cost = scene.rules[*kind].cost;
    return cost > 0 && (cost < prohibitiveCost || cost <= scene.standing.wood) ? kind : std::nullopt;
}

std::optional<BuildOrder> meet(const Scene& scene, const Plot& plot, const Need& need) {
    const auto kind = buildable(scene, need.kind);
    if (!kind || plot.count(*kind) >= need.count || (need.byDayOnly && scene.standing.phase != Phase::Day))
        return std::nullopt;
    // Siting a tower is slow, and there is always room for one. Until it can be paid for, it only holds up the list.
    if (need.site == &Plot::tower && scene.rules[*kind].cost > scene.standing.wood) return BuildOrder{*kind};
    return (plot.*need.site)(*kind);
}

/// The improvement on which least stone has gone so far, so that a fort has some of each. Stone is saved up for it.
std::optional<BuildOrder> spendStone(const Scene& scene, const Plot& plot) {
    if (scene.standing.stone == 0) return std::nullopt;
    std::vector<std::pair<int, KindId>> choices;
    for (std::size_t row = 0; row < scene.rules.kinds.size(); ++row) {
        const Kind& kind = scene.rules.kinds[row];
        const auto id = static_cast<KindId>(row);
        if (!kind.improves || !buildable(scene, kind.name) || kind.stone >= prohibitiveCost) continue;
        choices.emplace_back((plot.count(id) + 1) * kind.stone, id);
    }
    std::ranges::sort(choices);
    for (const auto& [spent, kind] : choices) {
        const auto order = plot.improvement(kind);
        if (order) return scene.rules[kind].stone <= scene.standing.stone ? order : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

std::optional<BuildOrder> nextBuilding(const Situation& situation, Footprint centre) {
    const Scene& scene = situation.scene;
    const Plot plot(situation, centre);
    for (const Need& need : needs) {
        if (const auto order = meet(scene, plot, need)) return order;
    }
    if (const auto order = besidePeople(scene) ? std::nullopt : spendStone(scene, plot)) return order;
    for (int round = 1; round <= maxTowerRounds; ++round) {
        for (const auto& [kind, each] : towerRound) {
            if (const auto order = meet(scene, plot, {kind, &Plot::tower, round * each})) return order;
        }
    }
    return std::nullopt;
}

int villagersIn(const Standing& standing) {
    int villagers = 0;
    for (const Trade& trade : standing.trades) villagers += trade.working;
    return villagers;
}

std::optional<Order> nextVillageOrder(const Scene& scene, int villagersAtDusk) {
    const Standing& standing = scene.standing;
    if (standing.trades.empty() || standing.phase == Phase::Over || !leadsTeam(scene)) return std::nullopt;
    const int villagers = villagersIn(standing);
    const auto masons = std::ranges::find(standing.trades, scene.rules.kindNamed("mason"), &Trade::kind);
    if (masons != standing.trades.end() && masons != standing.trades.begin() &&
        masons->wanted != villagers / villagersPerMason) {
        return AssignOrder{masons->kind, villagers / villagersPerMason};
    }
    if (standing.phase == Phase::Night && !standing.bell && villagers + lossesForBell <= villagersAtDusk)
        return BellOrder{};
    return std::nullopt;
}

} // namespace stockade
