#pragma once

#include <array>
#include <cstdint>

// The fields of a snapshot, with the width and coding of each. These tables drive both the writer and the reader.
namespace stockade {

enum class UnitField : std::uint8_t { X, Y, Facing, Health, State, Attacks, Flags, Serial, Kind, Player };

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

/// How a field travels once the client has the unit. A new unit has every field flagged, against zero.
enum class Coding : std::uint8_t {
    Residual, ///< In every update, as the difference from what the baseline predicts.
    Flagged,  ///< Whole, when it differs from the baseline.
    Once,     ///< Only when the unit arrives.
};

struct UnitColumn {
    UnitField field{};
    std::uint8_t bits = 0;
    Coding coding = Coding::Once;
};

/// A field of the player's own character. All of these are sent whole when they differ from the baseline.
struct OwnColumn {
    OwnField field{};
    std::uint8_t bits = 0;
};

inline constexpr std::array unitColumns{
    UnitColumn{UnitField::X, 18, Coding::Residual},     UnitColumn{UnitField::Y, 18, Coding::Residual},
    UnitColumn{UnitField::Facing, 6, Coding::Residual}, UnitColumn{UnitField::Health, 8, Coding::Flagged},
    UnitColumn{UnitField::State, 6, Coding::Flagged},   UnitColumn{UnitField::Attacks, 2, Coding::Flagged},
    UnitColumn{UnitField::Flags, 8, Coding::Flagged},   UnitColumn{UnitField::Serial, 32, Coding::Once},
    UnitColumn{UnitField::Kind, 8, Coding::Once},       UnitColumn{UnitField::Player, 10, Coding::Once},
};

inline constexpr std::array ownColumns{
    OwnColumn{OwnField::X, 32},         OwnColumn{OwnField::Y, 32},          OwnColumn{OwnField::VelocityX, 32},
    OwnColumn{OwnField::VelocityY, 32}, OwnColumn{OwnField::Facing, 32},     OwnColumn{OwnField::DashLeft, 16},
    OwnColumn{OwnField::DashWait, 16},  OwnColumn{OwnField::StrikeWait, 16}, OwnColumn{OwnField::ShootWait, 16},
    OwnColumn{OwnField::Health, 32},    OwnColumn{OwnField::DownUntil, 32},  OwnColumn{OwnField::Revival, 8},
};

} // namespace stockade
