#pragma once

#include "server/content/mapgen/roads.hpp"

// Places that players can name and steer by.
namespace stockade::mapgen {

enum class Landmark : std::uint8_t {
    StoneCircle,
    Watchtower, ///< The stump of one.
    Hall,       ///< Broken walls about two rows of pillars.
    DrownedHall,
    TreeRing, ///< About a spring.
    Fields,   ///< Furrows, and the floor of a farmhouse.
};

/// Tiles about a landmark's middle that must be open.
inline constexpr float landmarkRoom = 6.5F;

/// With a trail to the nearest road.
void buildLandmark(Sketch& sketch, RoadBuilder& roads, Landmark landmark, Vec2 centre);

/// Builds about `count` of the choices, in turn from a random one, where there is room.
void buildLandmarks(Sketch& sketch, RoadBuilder& roads, int count, std::initializer_list<Landmark> choices);

/// Trodden earth and a few stones, so that a trail which ends in the open leads somewhere.
void buildCairn(Sketch& sketch, Vec2 centre);

/// Paves the narrowest place of a road between cliffs, where a gate once stood.
void buildOldGate(Sketch& sketch, const Curve& road);

} // namespace stockade::mapgen
