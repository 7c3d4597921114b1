#pragma once

#include "client/render/sprites/paint.hpp"
#include "shared/world/ids.hpp"

namespace stockade {

/// The colours of assets/art/sprites/palette.css that the code draws with.
namespace palette {
inline constexpr Paint white{};
inline constexpr Paint ink = Paint::of(0x2B1D24);
inline constexpr Paint night = Paint::of(0x15132B);
inline constexpr Paint wood = Paint::of(0xDCAE6E);
inline constexpr Paint dust = Paint::of(0xD8C8A4);
inline constexpr Paint stone = Paint::of(0xC4BFB8);
inline constexpr Paint leaf = Paint::of(0x7FB84E);
inline constexpr Paint gold = Paint::of(0xFFE98A);
inline constexpr Paint fire = Paint::of(0xFFA132);
inline constexpr Paint danger = Paint::of(0xF04A38);
inline constexpr Paint health = Paint::of(0x7FE05A);
inline constexpr Paint ice = Paint::of(0x5CBCF0);
inline constexpr Paint violet = Paint::of(0x9173DC);
inline constexpr Paint venom = Paint::of(0xB9F54A);
inline constexpr Paint hex = Paint::of(0xFF66D9);
} // namespace palette

/// The colour of a player's cloak, name, ring and pings.
[[nodiscard]] Paint paintOf(PlayerId player);
/// The same colour, as 0xRRGGBB.
[[nodiscard]] std::uint32_t rgbOf(PlayerId player);

} // namespace stockade
