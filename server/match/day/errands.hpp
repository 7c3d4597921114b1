// Errands: each day's one task out in the wild, against building time.
//
// All that there is to know of an errand is in Standing::errand, which players are sent and a save keeps. Its guards
// and its stranded villagers are ordinary units. It is won by dusk or not at all.

#pragma once

#include "server/match/night/night_plan.hpp"

namespace stockade {

class WalkMaps;

/// Offers today's errand, if the rules have errands and the map has room for one. The three kinds come by turns, in
/// an order that the seed gives.
void offerErrand(World& world, const WalkMaps& walkMaps, const NightPlan& tonight);

/// One tick of an errand by day: the work at it, the guards' alarm, and its winning or losing.
void stepErrand(World& world, const NightPlan& tonight);

/// At dusk: an errand that is still open is lost, and its guards and villagers leave.
void closeErrand(World& world);

[[nodiscard]] inline bool isLairBurnt(const Standing& standing) {
    return standing.errand && standing.errand->type == Errand::Type::BurnLair &&
           standing.errand->outcome == Outcome::Won;
}

} // namespace stockade
