#pragma once

#include "shared/world/rules.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace stockade::ui {

/// One slot of the build bar.
struct BuildTool {
    enum class Job : std::uint8_t { Place, Improve, Demolish };

    Job job = Job::Place;
    /// What it places. A tool that improves has a kind if it is for walls and gates alone: what it makes of a wall.
    std::optional<KindId> kind;
};

/// A tab of the build bar, with a run of tools.
struct ToolGroup {
    std::string_view title;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// All the tools that the rules allow. Kinds are grouped by what they do, so those of any rules file find a place, and
/// keep the order of that file. No group is empty, and the last is demolition.
struct Toolbox {
    explicit Toolbox(const Rules& rules);

    std::vector<BuildTool> tools;
    std::vector<ToolGroup> groups;

    /// The index of the group that holds a tool, or of the last.
    [[nodiscard]] std::size_t groupOf(std::size_t tool) const;
};

[[nodiscard]] bool isBarrier(const Kind& kind);
/// A decoy counts as one.
[[nodiscard]] bool isTower(const Kind& kind);
/// The kinds that can be built in place of one.
[[nodiscard]] std::vector<KindId> improvementsOf(const Rules& rules, KindId kind);

} // namespace stockade::ui
