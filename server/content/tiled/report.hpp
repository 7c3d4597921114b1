#pragma once

#include "server/content/map_file.hpp"
#include "server/content/tiled/layer_plan.hpp"

namespace stockade::tiled {

/// Where something was met, in tiles of Tiled's plane.
struct Tally {
    std::size_t count = 0;
    Point first; ///< Reading row by row.

    void add(Point place, std::size_t times = 1);
};

/// Gathers the warnings of one map. Each is given once, with a count and the first place, and never with a line, so
/// that a map gives the same warnings however it is saved.
class Report {
public:
    void warn(const std::string& text, const Tally& places = {});
    void warn(const std::string& text, Point place) { warn(text, Tally{1, place}); }
    /// Tells of the ways in which a layer that bears on the game looks different in Tiled.
    void checkLooks(const Layer& layer, const Tally& places);

    /// `corner` is the tile of Tiled's plane at which the map begins.
    void writeTo(LoadedMap& map, Tile corner) const;

private:
    std::map<std::string, Tally> warnings_;
    bool overflowed_ = false;
};

/// From tiles of Tiled's plane to world pixels.
[[nodiscard]] Vec2 toWorld(Point point, Tile corner);

} // namespace stockade::tiled
