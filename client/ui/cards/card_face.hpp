#pragma once

#include "client/ui/widgets/canvas.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade::ui {

/// How many of a card are at work for the player: those that they picked, and those of their role's kit. A weapon
/// counts only while it is in hand.
[[nodiscard]] int timesHeld(const Scene& scene, UpgradeId id);

/// A card's icon on its disc.
void drawEmblem(Canvas& canvas, const Upgrade& upgrade, Vec2 centre, float radius, bool lit = false);

/// "Combines with ...", cut off the bottom of `space`, if the card has partners. Those that the player holds are named
/// first, and light it.
void drawPartners(Canvas& canvas, const Scene& scene, UpgradeId id, Box& space);

/// The player's cards on one line: by name if they fit, and otherwise as icons. Weapons are left out.
void drawHeldCards(Canvas& canvas, const Scene& scene, Box line);

} // namespace stockade::ui
