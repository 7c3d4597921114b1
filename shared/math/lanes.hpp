// Work on 64 things at once.
//
// Where the same few sums are done for every unit in a crowd, each field is kept in an array of its own (a structure
// of arrays), and a set of units is a word with a bit for each. A loop over such an array has a fixed length and no
// branches, so the compiler turns it into vector instructions that do eight or sixteen lanes at a time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace stockade {

inline constexpr std::size_t laneCount = 64;

template <class Value>
using Lanes = std::array<Value, laneCount>;

/// Lane 0 is the lowest bit.
using LaneMask = std::uint64_t;

[[nodiscard]] constexpr LaneMask laneBit(std::size_t lane) { return LaneMask{1} << lane % laneCount; }

/// The lowest `count` lanes, or all if there are not so many.
[[nodiscard]] constexpr LaneMask firstLanes(std::size_t count) {
    return count < laneCount ? laneBit(count) - 1 : ~LaneMask{0};
}

/// Visits the lanes of a mask one by one, from the lowest.
template <class Visit>
void forEachLane(LaneMask lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(std::size_t{static_cast<unsigned>(std::countr_zero(lanes))});
}

/// `valueOf(lane)` for every lane, cut to a Value.
template <class Value, class ValueOf>
[[nodiscard, gnu::always_inline]] inline Lanes<Value> eachLane(ValueOf valueOf) {
    Lanes<Value> values;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < laneCount; ++lane) values[lane] = static_cast<Value>(valueOf(lane));
    return values;
}

template <class Test>
[[nodiscard, gnu::always_inline]] inline LaneMask lanesWhere(Test holds) {
    const Lanes<std::uint8_t> flags = eachLane<std::uint8_t>(holds);
    LaneMask mask = 0;
#pragma GCC unroll 8
    for (std::size_t at = 0; at < laneCount; at += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &flags[at], sizeof eight);
        // The product has the low bit of each of eight bytes in its top byte.
        mask |= (eight * 0x0102040810204080 >> 56U) << at;
    }
    return mask;
}

/// -1 in the lanes of the mask, and 0 in the others.
[[nodiscard]] inline Lanes<std::int16_t> spread(LaneMask mask) {
    constexpr std::size_t group = 16;
    static constexpr auto bits = [] {
        std::array<std::uint16_t, group> each{};
        for (unsigned bit = 0; bit < group; ++bit) each[bit] = static_cast<std::uint16_t>(1U << bit);
        return each;
    }();
    Lanes<std::int16_t> flags;
#pragma GCC unroll 4
    for (std::size_t first = 0; first < laneCount; first += group) {
        const auto part = static_cast<std::uint16_t>(mask >> first);
        for (std::size_t bit = 0; bit < group; ++bit) flags[first + bit] = (part & bits[bit]) == bits[bit] ? -1 : 0;
    }
    return flags;
}

/// Copies the lanes in which `flags`, from spread(), is -1.
template <class Value>
void copyLanes(const Lanes<std::int16_t>& flags, const Lanes<Value>& from, Lanes<Value>& __restrict to) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < laneCount; ++lane)
        to[lane] = static_cast<Value>(to[lane] ^ ((to[lane] ^ from[lane]) & flags[lane]));
}

/// Drops all but 16 bits, which lets a sum be done in the narrowest lanes.
[[nodiscard]] constexpr std::int16_t low16(auto value) { return static_cast<std::int16_t>(value); }

} // namespace stockade
