#pragma once

#include "server/content/mapgen/sketch.hpp"

// Each draws a whole map on a new sketch. It may turn out unfair.
namespace stockade::mapgen {

/// Deep woods about a clearing, with glades, trails between them, and a brook.
void drawForest(Sketch& sketch);
/// Meadows on a broad river that runs close by the village, with bridges to hold.
void drawRiver(Sketch& sketch);
/// A valley in the mountains, with a winding pass to each lair.
void drawPass(Sketch& sketch);
/// An island among pools and mud, with causeways across them.
void drawMarsh(Sketch& sketch);

} // namespace stockade::mapgen
