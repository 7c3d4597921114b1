#pragma once

#include "server/sim/actions.hpp"
#include "shared/nav/map/destination.hpp"
#include "shared/nav/search/string_pulling.hpp"

#include <array>
#include <tuple>
#include <utility>

namespace stockade {

/// A search that a unit has asked for.
struct Errand {
    enum class Purpose : std::uint8_t {
        Walk,
        Breach, ///< Through walls, where that is cheapest.
        Cover,  ///< To the nearest spot in `threat` that cannot be seen from its centre.
    };

    Purpose purpose = Purpose::Walk;
    Destination to;
    Circle threat;
    std::vector<Circle> avoid;
};

/// The way that a unit is going.
struct Journey {
    enum class Status : std::uint8_t { None, Waiting, Ready, Failed };

    Status status = Status::None;
    Errand errand;
    std::vector<Vec2> waypoints; ///< The next is last. While it waits for a search, those of the way before.
    std::optional<Tile> breach;  ///< The first wall on the way.
    Tick planned{};
    std::uint64_t gridRevision = 0; ///< When the way was last known to be open.
    std::uint64_t bestAt = 0;       ///< The grid's revision when it was last known to be about the shortest.
    Tick checked{};                 ///< For progress, from `checkedAt`.
    Vec2 checkedAt;
    std::optional<float> toBeat; ///< While it looks for a short cut: the length that is worth changing to.
    bool queued = false; ///< It has a place in the Planner's queue, which serves whatever its errand is by then.

    void drop() {
        status = Status::None;
        waypoints.clear();
        breach.reset();
    }
};

/// Of a walk by way of some points.
template <class Points>
[[nodiscard]] float lengthOf(Vec2 from, const Points& points) {
    float length = 0;
    for (const Vec2 point : points) length += distance(std::exchange(from, point), point);
    return length;
}

/// What every creature remembers, whatever its behaviour.
struct Mind {
    struct Change {
        Tick tick{};
        State to = State::Idle;
        const char* reason = nullptr;
    };

    Tick since{};   ///< In its present state.
    Tick readyAt{}; ///< To attack again.
    Journey journey;
    Target quarry;                  ///< The villager or building that a wave's monster has turned on.
    std::optional<Tick> treeSought; ///< When its last search for a tree ended.
    bool seekingTree = false;       ///< Outside the circles that its errand avoids, if there is one.
    std::array<Change, 5> changes;  ///< Newest last.
};

} // namespace stockade
