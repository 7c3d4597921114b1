#pragma once

#include "shared/world/map/grid.hpp"

#include <array>
#include <optional>
#include <string_view>

// The words by which makers say that ground is blocked. Tiled itself has none: each game has its own habits.
namespace stockade::tiled {

inline constexpr std::array<std::string_view, 5> terrainNames{"grass", "dirt", "floor", "water", "rock"};

[[nodiscard]] std::optional<Terrain> terrainNamed(std::string_view canonical);
[[nodiscard]] inline bool stopsWalkers(Terrain terrain) {
    return terrain == Terrain::Water || terrain == Terrain::Rock;
}

/// For a property such as `collides` or `walkable`: the value of it that means blocked.
[[nodiscard]] std::optional<bool> blockingValueOf(std::string_view canonical);

/// Whether a name, such as "Collisions" or "walls 2", can only mean blocked ground.
[[nodiscard]] bool namesBarrier(std::string_view name);

/// Whether a name, such as "Deep water" or "Colision", may well mean blocked ground.
[[nodiscard]] bool suggestsBarrier(std::string_view name);

} // namespace stockade::tiled
