#pragma once

#include "shared/world/view/scene.hpp"

namespace stockade::ui {

/// The ground on which a kind that needs rock may stand. It is surveyed again only when the map or the kind has
/// changed, or the player has gone far.
class QuarryGround {
public:
    static constexpr int surveyed = 128; ///< Tiles to each side of the player.

    void update(const Scene& scene, KindId kind, Tile player);
    /// Each tile that some allowed footprint covers.
    [[nodiscard]] std::span<const Tile> tiles() const { return tiles_; }

private:
    std::optional<std::pair<KindId, std::uint64_t>> surveyedFor_; ///< With the grid's revision.
    Tile middle_;
    std::vector<Tile> tiles_;
};

/// Whether all of a footprint is dry, open ground with nothing built on it.
[[nodiscard]] bool isFreeGround(const Grid& grid, Footprint footprint);

} // namespace stockade::ui
