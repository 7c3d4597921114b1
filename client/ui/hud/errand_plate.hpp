#pragma once

#include "client/ui/hud/match_view.hpp"

// The day's errand, as the HUD shows it.
namespace stockade::ui {

inline constexpr Colour errandColour = Colour::of(0x6FE0A8);

[[nodiscard]] std::string_view iconOf(const Errand& errand);
/// Null unless today's is still to be won or lost.
[[nodiscard]] const Errand* runningErrand(const Scene& scene);
/// Where the player should go next: home for whoever is bringing something in, and else the errand's place.
[[nodiscard]] Vec2 errandGoal(const Scene& scene, const Errand& errand);
/// What holding Use would do for the errand where the player stands, if anything.
[[nodiscard]] std::optional<std::string_view> errandWork(const Scene& scene);

/// What the errand is, its next step, its reward and the time left; or how it ended. It is cut off `space`.
void drawErrandPlate(Canvas& canvas, const MatchView& view, Box& space);
/// Hangs the errand's badge over the place in the world where the player should go.
void drawErrandPlace(Canvas& canvas, const MatchView& view);
/// The errand's icon on a disc, for the world and the maps.
void drawErrandBadge(Canvas& canvas, const Errand& errand, Vec2 at, float radius);

} // namespace stockade::ui
