#pragma once

#include "server/sim/state/spatial_grid.hpp"
#include "server/sim/state/unit.hpp"

#include <bit>
#include <cstring>

// The narrow phase of crowd movement, and the hottest loop of a horde.
// Testing neighbours one by one costs mostly in branches that the processor cannot
// guess, so this tests four at once, with the vector types of GCC and Clang, and branches only on the contacts.
namespace stockade {
namespace contacts {

using Floats = float __attribute__((vector_size(16)));
using Bits = int __attribute__((vector_size(16)));
static_assert(sizeof(SpatialGrid::Entry) == sizeof(Floats) && SpatialGrid::overread == 4);

/// Tests four entries in a row. A lane is all ones if its entry has a radius, and overlaps `self`.
inline Bits overlapping(const SpatialGrid::Entry& self, const SpatialGrid::Entry* four) {
    std::array<Floats, 4> entry; // x, y, radius and row.
    std::memcpy(entry.data(), four, sizeof entry);
    const Floats early = __builtin_shufflevector(entry[0], entry[1], 0, 4, 1, 5);
    const Floats late = __builtin_shufflevector(entry[2], entry[3], 0, 4, 1, 5);
    const Floats east = __builtin_shufflevector(early, late, 0, 1, 4, 5) - self.position.x;
    const Floats south = __builtin_shufflevector(early, late, 2, 3, 6, 7) - self.position.y;
    const Floats radius = __builtin_shufflevector(__builtin_shufflevector(entry[0], entry[1], 2, 6, 3, 7),
                                                  __builtin_shufflevector(entry[2], entry[3], 2, 6, 3, 7), 0, 1, 4, 5);
    const Floats both = radius + self.radius;
    return (east * east + south * south < both * both) & (radius > 0);
}

inline constexpr std::size_t stretch = 16; ///< Entries of each run that one word of bits covers.

/// A bit for each entry of a stretch of each run that overlaps `self`: 16 bits a run.
[[gnu::always_inline]] inline std::uint64_t
overlappingIn(const std::array<std::span<const SpatialGrid::Entry>, 3>& runs, const SpatialGrid::Entry& self,
              std::size_t from, std::size_t to) {
    std::array<Bits, 3> found{};
    Bits weight{1, 2, 4, 8};
    for (std::size_t at = from; at < to; at += 4, weight <<= 4) {
#pragma GCC unroll 3
        for (std::size_t run = 0; run < 3; ++run) {
            found[run] |= overlapping(self, runs[run].data() + std::min(at, runs[run].size())) & weight;
        }
    }
    std::uint64_t bits = 0;
#pragma GCC unroll 3
    for (std::size_t run = 0; run < 3; ++run) {
        const Bits halves = found[run] | __builtin_shufflevector(found[run], found[run], 2, 3, 0, 1);
        const std::size_t real = std::min(runs[run].size() - std::min(from, runs[run].size()), stretch);
        bits |= std::uint64_t{(halves[0] | halves[1]) & ((1U << real) - 1)} << (stretch * run);
    }
    return bits;
}

} // namespace contacts

/// Past this many, the rest of a heap is passed over. That bounds the cost of thousands that are put on one spot.
inline constexpr int enoughContacts = 16;

/// Visits the bodies that overlap `self`, which must be one of the grid's own entries, and counts them.
template <class Visit>
int forEachContact(const SpatialGrid& crowd, const SpatialGrid::Entry& self, Visit visit) {
    using contacts::stretch;
    const auto runs = crowd.runsAbout(self.position, self.radius + smallRadius);
    const std::size_t longest = std::max({runs[0].size(), runs[1].size(), runs[2].size()});
    const auto own = static_cast<std::size_t>(&self - runs[1].data());
    int count = 0;
    for (std::size_t from = 0; from < longest && count < enoughContacts; from += stretch) {
        std::uint64_t bits = contacts::overlappingIn(runs, self, from, std::min(longest, from + stretch));
        if (own - from < stretch) bits &= ~(std::uint64_t{1} << (stretch + own - from));
        for (; bits != 0; bits &= bits - 1, ++count) {
            const auto bit = static_cast<std::size_t>(std::countr_zero(bits));
            visit(runs[bit / stretch][from + bit % stretch]);
        }
    }
    return count;
}

} // namespace stockade
