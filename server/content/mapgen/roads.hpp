// Roads that find their own way.
//
// A road drawn as a curve would run through ponds and crags, and cross rivers at a slant. Each is instead the cheapest
// path (A*) over a cost that noise makes uneven, so that it winds; that rises near rock, so that it keeps to the middle
// of a pass; and that falls on earlier roads, so that roads join. Water is crossed in one straight move from bank to
// bank, which becomes a bridge or a ford. The path is then smoothed, all but its crossings.
//
// A road leaves a way at least three tiles wide, which the largest monsters need.
#pragma once

#include "server/content/mapgen/sketch.hpp"

#include <span>

namespace stockade::mapgen {

enum class Crossing : std::uint8_t {
    Bridge,   ///< Straight across, where the water is narrow.
    Causeway, ///< Paved, wherever the road meets water.
};

/// Make it once the land has its water and its mountains.
class RoadBuilder {
public:
    RoadBuilder(Sketch& sketch, Crossing crossing);

    /// A road from each lair, to the village or to an earlier road. They are in the order of the lairs.
    std::vector<Curve> layRoads();
    /// A narrow trail toward a place, or else toward the nearest road or trail. It ends at the first that it meets.
    void layTrail(Vec2 from, std::optional<Vec2> to = std::nullopt);

private:
    enum class Way : std::uint8_t { None, Trail, Road };

    struct Move {
        Tile to;
        float cost = 0;
    };

    Curve lay(Way way, Vec2 from, std::optional<Vec2> to);
    [[nodiscard]] Tiles search(Way way, Tile from, std::optional<Tile> to) const;
    [[nodiscard]] std::optional<Move> moveFrom(Tile from, Tile step, Way way) const;
    [[nodiscard]] float costOf(Tile tile, Way way) const;
    /// Whether a road there must be part of a straight crossing.
    [[nodiscard]] bool byWater(Tile tile) const { return crossing_ == Crossing::Bridge && fromWater_[tile] < 2.9F; }
    [[nodiscard]] Curve smoothed(const Tiles& path) const;
    void raiseCauseway(const Curve& curve, Way way);
    void buildCrossings(const Tiles& path, int halfWidth);
    void buildCrossing(std::span<const Tile> run, int halfWidth);

    Sketch& sketch_;
    Crossing crossing_;
    TileTable<float> fromWater_;
    TileTable<float> going_; ///< The cost of a step, before any road was laid.
    TileTable<Way> ways_;    ///< The middle lines of what has been laid.
};

} // namespace stockade::mapgen
