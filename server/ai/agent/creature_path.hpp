#pragma once

#include "shared/math/circle.hpp"
#include "shared/nav/map/destination.hpp"
#include "shared/world/tick.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace stockade {

/// A search that a creature has asked the PathPlanner for.
struct PathRequest {
    enum class Purpose : std::uint8_t {
        Walk,   ///< To `to`, round every obstacle.
        Breach, ///< To `to`, through walls where that is cheapest.
        Cover,  ///< To the nearest spot in `threat` that cannot be seen from its centre.
    };

    Purpose purpose = Purpose::Walk;
    Destination to;
    Circle threat;
    std::vector<Circle> avoid; ///< Areas to keep out of. The search for a tree reads these too.
};

/// The path that a creature is following, or waiting for.
struct CreaturePath {
    enum class Status : std::uint8_t { None, Waiting, Ready, Failed };

    Status status = Status::None;
    PathRequest request;
    /// In reverse order: the next is at the back. While a search is awaited, these are still the previous path's.
    std::vector<Vec2> waypoints;
    std::optional<Tile> breach; ///< The first wall that must be broken.
    Tick requestedAt{};
    std::uint64_t openAtRevision = 0;     ///< The grid's revision when the path was last known to be open.
    std::uint64_t shortestAtRevision = 0; ///< The grid's revision when it was last known to be about the shortest.
    Tick checkpointTick{};                ///< When and where the creature was last checked for being stuck.
    Vec2 checkpoint;
    std::optional<float> lengthToBeat; ///< In a search for a short cut: a longer result is thrown away.
    bool queued = false;               ///< It is in the planner's queue, which serves the latest `request`.

    void drop() {
        status = Status::None;
        waypoints.clear();
        breach.reset();
    }
};

/// The length of a walk from one point through each of the others.
template <class Points>
[[nodiscard]] float lengthOf(Vec2 from, const Points& points) {
    float length = 0;
    for (const Vec2 point : points) length += distance(std::exchange(from, point), point);
    return length;
}

} // namespace stockade
