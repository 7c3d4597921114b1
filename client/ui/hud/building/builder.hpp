#pragma once

#include "client/ui/hud/building/toolbox.hpp"
#include "shared/world/players/order.hpp"
#include "shared/world/view/scene.hpp"

#include <map>

namespace stockade::ui {

/// Where the chosen tool would act.
struct BuildSite {
    BuildTool::Job job = BuildTool::Job::Place;
    std::optional<KindId> kind; ///< What would be built. None for demolishing, or with nothing to improve.
    Footprint footprint;
    std::optional<std::string_view> refusal;
    std::vector<KindId> choices; ///< The improvements to choose between, `kind` among them. A plain wall has none.
};

/// The player's side of building: which tool is selected, where it points, and the orders that placing gives. While the
/// key is held the site keeps its offset from the player, so walking lays a row.
class Builder {
public:
    static constexpr std::size_t maxChoices = 3; ///< Shown at once. Stepping through them brings up the others.

    [[nodiscard]] bool active() const { return active_; }
    /// An index into Toolbox::tools.
    [[nodiscard]] std::size_t tool() const { return tool_; }
    /// Where the tool pointed at the last update.
    [[nodiscard]] const std::optional<BuildSite>& site() const { return site_; }

    void toggle() { active_ = !active_; }
    void stop() { active_ = false; }
    /// A tool that does not exist is ignored, as is a group.
    void choose(std::size_t tool, const Rules& rules);
    /// Takes the tool last used in a group. If the group is open already, takes its next tool.
    void chooseGroup(std::size_t group, const Rules& rules);
    void nextGroup(const Rules& rules);
    /// Steps through the site's choices, and past their ends through the tools.
    void cycle(int step, const Rules& rules);
    /// Selects one of the site's choices.
    void chooseImprovement(std::size_t choice) { choice_ = choice; }

    /// Call it each frame. Without a `pointer` into the world, the site is in front of the player.
    [[nodiscard]] std::vector<Order> update(const Scene& scene, std::optional<Vec2> pointer, bool placing);

private:
    struct Stroke {
        Vec2 offset; ///< From the player to the site.
        Tile last;
        bool repeats = false; ///< It goes on to other tiles while the key is held.
        std::vector<Tile> ordered;
    };

    [[nodiscard]] BuildSite improvementOf(const Scene& scene, const StructureSighting& structure) const;
    [[nodiscard]] BuildSite siteAt(const Scene& scene, Vec2 point) const;
    [[nodiscard]] Vec2 pointMeant(const Scene& scene, std::optional<Vec2> pointer) const;
    void order(const BuildSite& site, std::vector<Order>& orders);
    void extendStroke(const Scene& scene, Tile to, std::vector<Order>& orders);

    bool active_ = false;
    std::size_t tool_ = 0;
    std::map<std::size_t, std::size_t> lastTools_; ///< Of each group.
    BuildTool held_;                               ///< The tool at the last update.
    std::size_t choice_ = 0;
    std::optional<BuildSite> site_;
    std::optional<Stroke> stroke_;
    /// What was last ordered, until the player points elsewhere. A double click must not improve a new tower.
    std::optional<Footprint> fresh_;
};

} // namespace stockade::ui
