#pragma once

#include <cstddef>
#include <cstdint>

namespace stockade {

/// The entity id of one unit, structure or projectile. Never reused within a match.
enum class Serial : std::uint32_t { None = 0 };

/// A seat in a match, from 0. It is given out again only after its player has left for good.
enum class PlayerId : std::uint16_t { None = 0xFFFF };
inline constexpr int maxPlayers = 1000;

/// Rows of the tables in Rules.
enum class KindId : std::uint8_t {};
enum class WeaponId : std::uint8_t {};
enum class UpgradeId : std::uint8_t {};
enum class RoleId : std::uint8_t {};
inline constexpr std::size_t maxTableRows = 255;

/// An id as an index into its table.
template <class Id>
constexpr std::size_t rowOf(Id id) {
    return static_cast<std::size_t>(id);
}

} // namespace stockade
