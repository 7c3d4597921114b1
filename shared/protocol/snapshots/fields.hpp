#pragma once

#include <array>
#include <cstdint>

// The fields of a snapshot, with the width of each. These tables drive both the writer and the reader.
namespace stockade {

enum class OwnField : std::uint8_t {
    X,
    Y,
    VelocityX,
    VelocityY,
    Facing,
    DashLeft,
    DashWait,
    StrikeWait,
    ShootWait,
    Health,
    DownUntil,
    Revival,
};
inline constexpr std::size_t ownFieldCount = 12;

/// A field of the player's own character. All of these are sent whole when they differ from the baseline.
struct OwnColumn {
    OwnField field{};
    std::uint8_t bits = 0;
};

inline constexpr std::array ownColumns{
    OwnColumn{OwnField::X, 32},         OwnColumn{OwnField::Y, 32},          OwnColumn{OwnField::VelocityX, 32},
    OwnColumn{OwnField::VelocityY, 32}, OwnColumn{OwnField::Facing, 32},     OwnColumn{OwnField::DashLeft, 16},
    OwnColumn{OwnField::DashWait, 16},  OwnColumn{OwnField::StrikeWait, 16}, OwnColumn{OwnField::ShootWait, 16},
    OwnColumn{OwnField::Health, 32},    OwnColumn{OwnField::DownUntil, 32},  OwnColumn{OwnField::Revival, 8},
};

/// A field of a unit's status, which is a word of all that seldom changes. Each is sent whole when it differs.
struct StatusColumn {
    unsigned shift = 0;
    int bits = 0;

    [[nodiscard]] constexpr std::uint32_t of(std::uint32_t status) const {
        return status >> shift & ((1U << bits) - 1);
    }
    [[nodiscard]] constexpr std::uint32_t with(std::uint32_t value) const { return value << shift; }
};

inline constexpr StatusColumn healthColumn{0, 8};
inline constexpr StatusColumn stateColumn{8, 6};
inline constexpr StatusColumn attacksColumn{14, 2};
inline constexpr StatusColumn flagsColumn{16, 8};
/// The two bits of x, and the two of y, that are above the 16 of a move.
inline constexpr StatusColumn regionColumn{24, 4};
inline constexpr std::array statusColumns{healthColumn, stateColumn, attacksColumn, flagsColumn, regionColumn};

} // namespace stockade
