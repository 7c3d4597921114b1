// The horde's memory, an influence map that is written only by what monsters see.
//
// Pathfinding that reads the true map cannot be outwitted. So waves pay in their flow fields for the danger that the
// horde believes in, which has two sources. A scout notes the towers that it sees, and they are known once it reaches a
// lair; if it dies on the way, its notes are lost. A death in the night counts if another of the wave witnesses it,
// and so does the tower that dealt it; those lessons are drawn at dawn. All of it fades. Nothing here may look at a
// structure that no monster has seen.

#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// Adds the towers and decoys that a scout can see from where it stands to its notes.
void noteTowers(World& world, const Unit& scout, float sight);
/// Tells the horde what is in a scout's notes, and the players what it has learned.
void reportNotes(World& world, const Unit& scout);

/// Call it after the fighting of each tick. It notes the deaths that were witnessed, and burns dead scouts' notes.
void witnessDeaths(World& world);
/// At dawn: lets old knowledge fade, adds the night's, and tells the players.
void drawLessons(World& world);

/// Works the belief out again, as after a save has filled in the memory.
void refreshBelief(World& world);

} // namespace stockade
