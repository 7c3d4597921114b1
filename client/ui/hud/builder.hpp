#pragma once

#include "shared/world/players/order.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade::ui {

/// Where the chosen tool would act.
struct BuildSite {
    std::optional<KindId> kind; ///< None for demolishing.
    Footprint footprint;
    std::optional<std::string_view> refusal;
};

/// The player's side of building: which tool is selected, where it points, and the orders that placing gives. While the
/// key is held the site keeps its offset from the player, so walking lays a row.
class Builder {
public:
    static constexpr std::size_t numberKeys = 9;

    /// The tools that the bar shows. If they are more than the number keys, the last key turns the page.
    struct Page {
        std::size_t first = 0;
        std::size_t count = 0;
        std::size_t number = 0; ///< From 0.
        std::size_t pages = 1;
        std::size_t next = 0; ///< The first tool of the next page, round to the first.
    };

    /// What can be built, the smallest and cheapest first. The tool after the last is demolition.
    [[nodiscard]] static std::vector<KindId> catalogue(const Rules& rules);

    [[nodiscard]] bool active() const { return active_; }
    [[nodiscard]] std::size_t tool() const { return tool_; }
    /// The page that holds the selected tool.
    [[nodiscard]] Page page(const Rules& rules) const;
    /// Where the tool pointed at the last update.
    [[nodiscard]] const std::optional<BuildSite>& site() const { return site_; }

    void toggle() { active_ = !active_; }
    void stop() { active_ = false; }
    /// A tool that does not exist is ignored.
    void choose(std::size_t tool, const Rules& rules);
    /// Selects a tool on the current page, or turns the page. Slots count from 0.
    void chooseSlot(std::size_t slot, const Rules& rules);
    void cycle(int step, const Rules& rules);

    /// Call it each frame. Without a `pointer` into the world, the site is in front of the player.
    [[nodiscard]] std::vector<Order> update(const Scene& scene, std::optional<Vec2> pointer, bool placing);

private:
    struct Stroke {
        Vec2 offset; ///< From the player to the site.
        Tile last;
        std::vector<Tile> ordered;
    };

    [[nodiscard]] BuildSite siteAt(const Scene& scene, Tile corner) const;
    void extendStroke(const Scene& scene, Tile to, std::vector<Order>& orders);

    bool active_ = false;
    std::size_t tool_ = 0;
    std::optional<KindId> kind_;
    std::optional<BuildSite> site_;
    std::optional<Stroke> stroke_;
};

} // namespace stockade::ui
