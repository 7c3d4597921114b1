#pragma once

#include "server/ai/skills/boss.hpp"

// The patterns in which bosses mark the ground. Each winds up and returns true, or returns false if it has no target.
namespace stockade {

/// Throws at the nearest building and at each player in range. Spare throws are scattered round them.
bool hurlVolley(Boss& boss, const Volley& volley);

/// Lays rings round the boss that land from the inside out, so a player escapes by stepping inward.
bool layRings(Boss& boss, const Smash& smash, int rings);

/// Lays a fan of rows that run out toward the nearest player, who escapes by stepping aside.
bool layRows(Boss& boss, const Smash& smash, float range, int rows);

/// Lays a ring round the nearest player, and then its middle. They escape by standing still, and then stepping out.
bool layNoose(Boss& boss, const Smash& smash, float range);

} // namespace stockade
