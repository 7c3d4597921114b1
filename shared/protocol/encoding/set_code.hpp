// Which of some items have a property, in less than a bit each.
//
// A flag for each item costs a whole bit even when nearly all are alike. So unless the two sorts are about as common,
// only those of the rarer sort are listed, each by the gap since the last. Both ends must know the number of items.
//
//   1 listed | listed ? 1 inverted | golomb count | for each: golomb(order) gap : a bit for each item
#pragma once

#include "shared/math/bit_set.hpp"
#include "shared/protocol/encoding/bits.hpp"

namespace stockade {

void writeSet(BitWriter& out, const BitSet& set);
/// Gives false if it names a number that is not below `size`.
[[nodiscard]] bool readSet(BitReader& in, std::size_t size, BitSet& set);

} // namespace stockade
