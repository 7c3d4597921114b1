// Path following.
//
// A behaviour says where it wants to be on every thought, and this gets it there. It walks straight if nothing is in
// the way, and otherwise asks the PathPlanner and follows the waypoints. It plans again when the goal has moved, the
// path has closed, steering is trapped, or it has made no progress for a second. It never waits for a search if it has
// an older path to walk meanwhile.
#pragma once

#include "server/ai/agent/intent.hpp"
#include "shared/nav/steering.hpp"

namespace stockade {

/// How a creature walks.
struct Locomotion {
    float speed = 0;
    std::optional<SteeringLimits> steering; ///< With it the creature turns at a bounded rate; without, at once.
    bool breaches = false;                  ///< It plans through walls, and CreaturePath::breach names the first.
    std::span<const Circle> avoid;          ///< Areas to keep out of, if it can.
};

enum class MoveStatus : std::uint8_t { Moving, Arrived, Blocked };

/// Call it on every thought of the walk. The destination may move. On arrival, or when blocked, the creature stands.
MoveStatus moveTo(const Senses& senses, Intent& intent, const Destination& to, const Locomotion& locomotion);

/// Walks the path that the creature already has, such as one to cover. Blocked if it has none, or that has closed.
MoveStatus followPath(const Senses& senses, Intent& intent, const Locomotion& locomotion);

/// Moves until it touches the target, and then faces it. Blocked too if the target has gone.
MoveStatus closeIn(const Senses& senses, Intent& intent, const Target& target, const Locomotion& locomotion);

/// Heads straight for a point, with no path, as far as the ground allows. It is for a goal that cannot be reached.
void seek(const Senses& senses, Intent& intent, Vec2 point, const Locomotion& locomotion);

} // namespace stockade
