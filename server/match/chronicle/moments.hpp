#pragma once

#include "shared/world/chronicle.hpp"

namespace stockade {

struct World;

/// Adds those of this tick's events that are worth telling afterwards, and counts the village's losses.
void noteMoments(Chronicle& chronicle, const World& world);

} // namespace stockade
