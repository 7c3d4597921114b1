#include "shared/protocol/encoding/set_code.hpp"

#include "shared/math/hot_loops.hpp"

#include <utility>

namespace stockade {
namespace {

/// So few items, or a rarer sort of more than one in this many, are cheaper with a bit each.
constexpr std::size_t fewItems = 8;
constexpr std::size_t commonShare = 4;
constexpr std::size_t bitsAtOnce = 32;

/// About the width of the mean gap, less one.
int gapOrder(std::size_t size, std::size_t count) {
    return std::max(static_cast<int>(std::bit_width(size / (count + 1))) - 2, 0);
}

} // namespace

STOCKADE_HOT_LOOPS void writeSet(BitWriter& out, const BitSet& set) {
    const std::size_t size = set.size();
    const std::size_t members = set.count();
    const std::size_t count = std::min(members, size - members);
    const bool listed = size > fewItems && count * commonShare <= size;
    out.flag(listed);
    if (!listed) {
        for (std::size_t at = 0; at < size; at += bitsAtOnce) {
            out.bits(static_cast<std::uint32_t>(set.words()[at / BitSet::wordBits] >> at % BitSet::wordBits),
                     static_cast<int>(std::min(size - at, bitsAtOnce)));
        }
        return;
    }
    const bool inverted = count != members;
    out.flag(inverted);
    out.golomb(static_cast<std::uint32_t>(count));
    const int order = gapOrder(size, count);
    out.inBulk([&](BitCursor& cursor) {
        std::size_t next = 0;
        set.forEach(
            [&](std::size_t number) {
                cursor.golomb(static_cast<std::uint32_t>(number - std::exchange(next, number + 1)), order);
            },
            !inverted);
    });
}

[[gnu::flatten]] bool readSet(BitReader& in, std::size_t size, BitSet& set) {
    set.reset(size);
    if (!in.flag()) {
        for (std::size_t number = 0; number < size; ++number) set.insertIf(in.flag(), number);
        return in.good();
    }
    const bool inverted = in.flag();
    const std::size_t count = in.golomb();
    const int order = gapOrder(size, count);
    for (std::size_t read = 0, number = 0; read < count; ++read, ++number) {
        number += in.golomb(order);
        if (number >= size || !in.good()) return false;
        set.insert(number);
    }
    if (inverted) set.invert();
    return in.good();
}

} // namespace stockade
