#include "shared/math/random.hpp"
#include "shared/protocol/encoding/set_code.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stockade {
namespace {

BitSet randomSet(Random& random, std::size_t size, float share) {
    BitSet set;
    set.reset(size);
    for (std::size_t number = 0; number < size; ++number) set.insertIf(random.chance(share), number);
    return set;
}

TEST(SetCode, GivesBackEverySetAndIsShortWhenNearlyAllAreAlike) {
    Random random(1);
    for (const std::size_t size : {0U, 1U, 8U, 9U, 63U, 64U, 65U, 1000U, 4096U}) {
        for (const float share : {0.0F, 0.02F, 0.25F, 0.5F, 0.75F, 0.98F, 1.0F}) {
            const BitSet set = randomSet(random, size, share);
            BitWriter out;
            writeSet(out, set);
            BitReader in(out.bytes());
            BitSet read;
            ASSERT_TRUE(readSet(in, size, read));
            EXPECT_TRUE(std::ranges::equal(read.words(), set.words())) << size << ' ' << share;
            const bool alike = size >= 1000 && std::min(share, 1 - share) < 0.1F;
            EXPECT_LE(out.size(), alike ? size / 32 : size / 7 + 2) << size << ' ' << share;
        }
    }
}

TEST(SetCode, RefusesANumberPastTheSizeAndACodeCutShort) {
    BitSet set;
    set.reset(1000);
    set.insert(999);
    BitWriter out;
    writeSet(out, set);
    BitReader whole(out.bytes());
    EXPECT_FALSE(readSet(whole, 990, set));
    BitReader cut(out.bytes().first(1));
    EXPECT_FALSE(readSet(cut, 1000, set));
}

} // namespace
} // namespace stockade
