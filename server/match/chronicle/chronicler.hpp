// The chronicle.
//
// A summary needs the whole course of a match, which may last for minutes or for days, and it must fit in one message
// and in every save. So each line has a fixed number of samples: when they are used up, neighbours are merged and each
// then spans twice as long. A merge keeps the worse of the two, so that a bad moment is never averaged away. Moments
// are bounded too: those of one topic in one night count as one, and when the list is full the least memorable makes
// room.
//
// The chronicle is all the state there is, so a resumed match goes on with it. Nothing in play reads it.
#pragma once

#include "shared/world/chronicle.hpp"

namespace stockade {

struct World;

/// Adds this tick. Call it after the mode's step, while the world still has the tick's events.
void writeChronicle(Chronicle& chronicle, const World& world);

} // namespace stockade
