#include "client/ui/hud/building/toolbox.hpp"

#include <algorithm>
#include <array>

namespace stockade::ui {
namespace {

enum class Shelf : std::uint8_t { Walls, Towers, Ground, Village, Improve, Demolish };
constexpr std::array<std::string_view, 6> shelfTitles{"Walls", "Towers", "Ground", "Village", "Improve", "Demolish"};

bool isBuildable(const Kind& kind) { return kind.role == Role::Building && kind.cost > 0; }

Shelf shelfOf(const Kind& kind) {
    if (isBarrier(kind)) return Shelf::Walls;
    if (isTower(kind)) return Shelf::Towers;
    return kind.obstacle == Obstacle::Fixture ? Shelf::Ground : Shelf::Village;
}

} // namespace

bool isBarrier(const Kind& kind) { return kind.obstacle == Obstacle::Wall || kind.obstacle == Obstacle::Gate; }

bool isTower(const Kind& kind) { return kind.obstacle == Obstacle::Building && kind.range > 0; }

std::vector<KindId> improvementsOf(const Rules& rules, KindId kind) {
    std::vector<KindId> better;
    for (std::size_t row = 0; row < rules.kinds.size(); ++row) {
        if (rules.kinds[row].improves == kind && isBuildable(rules.kinds[row]))
            better.push_back(static_cast<KindId>(row));
    }
    return better;
}

Toolbox::Toolbox(const Rules& rules) {
    std::array<std::vector<BuildTool>, shelfTitles.size()> shelves;
    std::optional<KindId> betterWall;
    for (std::size_t row = 0; row < rules.kinds.size(); ++row) {
        const Kind& kind = rules.kinds[row];
        if (!isBuildable(kind)) continue;
        if (!kind.improves) {
            shelves[rowOf(shelfOf(kind))].push_back({BuildTool::Job::Place, static_cast<KindId>(row)});
            continue;
        }
        shelves[rowOf(Shelf::Improve)] = {{BuildTool::Job::Improve}};
        if (!betterWall && rules[*kind.improves].obstacle == Obstacle::Wall) betterWall = static_cast<KindId>(row);
    }
    if (betterWall) shelves[rowOf(Shelf::Walls)].push_back({BuildTool::Job::Improve, betterWall});
    shelves[rowOf(Shelf::Demolish)] = {{BuildTool::Job::Demolish}};
    for (std::size_t shelf = 0; shelf < shelves.size(); ++shelf) {
        if (shelves[shelf].empty()) continue;
        groups.push_back({shelfTitles[shelf], tools.size(), shelves[shelf].size()});
        tools.insert(tools.end(), shelves[shelf].begin(), shelves[shelf].end());
    }
}

std::size_t Toolbox::groupOf(std::size_t tool) const {
    const auto begun = std::ranges::count_if(groups, [tool](const ToolGroup& group) { return group.first <= tool; });
    return static_cast<std::size_t>(begun) - 1;
}

} // namespace stockade::ui
