#pragma once

#include <cstdint>

namespace stockade {

inline constexpr int ticksPerSecond = 60;
inline constexpr float tickSeconds = 1.0F / ticksPerSecond;

/// A moment in a match, in steps since it began. It lasts 2.2 years. Spans of time are plain ints.
enum class Tick : std::uint32_t {};

constexpr std::uint32_t countOf(Tick tick) { return static_cast<std::uint32_t>(tick); }
constexpr Tick operator+(Tick tick, int ticks) { return Tick{countOf(tick) + static_cast<std::uint32_t>(ticks)}; }
constexpr Tick operator-(Tick tick, int ticks) { return Tick{countOf(tick) - static_cast<std::uint32_t>(ticks)}; }
constexpr int operator-(Tick later, Tick earlier) { return static_cast<int>(countOf(later) - countOf(earlier)); }

/// To the nearest tick, for a span that is not negative.
constexpr int ticksIn(float seconds) { return (static_cast<int>(seconds * 2 * ticksPerSecond) + 1) / 2; }
constexpr float secondsIn(int ticks) { return static_cast<float>(ticks) * tickSeconds; }

} // namespace stockade
