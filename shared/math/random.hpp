#pragma once

#include <cstdint>

namespace stockade {

/// SplitMix64's finaliser: every bit of the input changes about half of the output.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

/// Seeded random numbers, the same on every platform. Small enough for each unit to own one. Not for secrets.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed = 0) : state_(scramble(seed)) {}

    constexpr std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15U); }
    /// In [0, count).
    constexpr int below(int count) {
        return static_cast<int>(((next() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
    }
    /// In [0, 1).
    constexpr float fraction() { return static_cast<float>(next() >> 40U) / 16777216.0F; }
    constexpr float between(float low, float high) { return low + (high - low) * fraction(); }
    constexpr bool chance(float probability) { return fraction() < probability; }

private:
    std::uint64_t state_;
};

} // namespace stockade
