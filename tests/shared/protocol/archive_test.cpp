// What cereal's stock archives get wrong with bytes that cannot be trusted.
#include "shared/math/random.hpp"
#include "shared/protocol/encoding/archive.hpp"
#include "shared/protocol/encoding/bits.hpp"
#include "shared/protocol/encoding/run_length.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

enum class Weather : std::uint8_t { Fair, Rain, Snow, Hail };

struct Plain {
    int number = 0;
    Weather weather = Weather::Fair;
};
void serialize(auto& archive, Plain& plain) { archive(plain.number, upTo(plain.weather, Weather::Snow)); }

struct Labelled {
    int number = 0;
    Weather weather = Weather::Fair;
    std::string label = "default";
};
void serialize(auto& archive, Labelled& labelled) { archive(labelled.number, labelled.weather, labelled.label); }

struct Bulky {
    std::array<char, 4096> room{};
};
void serialize(auto& /*archive*/, Bulky& /*bulky*/) {}

template <class T>
bool accepts(const Bytes& bytes) {
    return fromBytes<T>(bytes).has_value();
}

TEST(Archive, WritesTheDocumentedBytes) {
    EXPECT_EQ(toBytes(300U), (Bytes{0xAC, 0x02}));
    EXPECT_EQ(toBytes(-2), Bytes{3});
    EXPECT_EQ(toBytes(1.0F), (Bytes{0, 0, 0x80, 0x3F}));
    EXPECT_EQ(toBytes(std::optional<std::string>("hi")), (Bytes{1, 2, 'h', 'i'}));
    EXPECT_EQ(toBytes(std::vector<Plain>{{1, Weather::Snow}}), (Bytes{1, 2, 2, 2}));
}

TEST(Archive, KeepsTheExtremesOfEachNumber) {
    for (const std::int64_t value : {INT64_MIN, std::int64_t{-1}, std::int64_t{0}, INT64_MAX}) {
        EXPECT_EQ(fromBytes<std::int64_t>(toBytes(value)), value);
    }
    for (const int value : {INT32_MIN, -65, 64, INT32_MAX}) EXPECT_EQ(fromBytes<int>(toBytes(value)), value);
    EXPECT_EQ(fromBytes<std::uint64_t>(toBytes(UINT64_MAX)), UINT64_MAX);
}

TEST(Archive, RefusesALengthThatTheBytesDoNotBearOut) {
    for (const std::uint64_t claim :
         {std::uint64_t{5}, std::uint64_t{500} << 20U, std::uint64_t{1} << 62U, UINT64_MAX}) {
        Bytes bytes = toBytes(claim);
        bytes.resize(bytes.size() + 4);
        EXPECT_FALSE(accepts<std::string>(bytes));
        EXPECT_FALSE(accepts<std::vector<std::uint64_t>>(bytes));
        EXPECT_FALSE(accepts<Plain>(bytes));
    }
}

TEST(Archive, RefusesEmptyItemsThatWouldTakeFarMoreMemoryThanTheirBytes) {
    Bytes bytes = toBytes(1000U);
    bytes.resize(bytes.size() + 1000);
    EXPECT_TRUE(accepts<std::vector<std::string>>(bytes));
    EXPECT_FALSE(accepts<std::vector<Bulky>>(bytes));
}

TEST(Archive, RefusesABoolOfTwo) {
    EXPECT_TRUE(accepts<bool>({1}));
    EXPECT_FALSE(accepts<bool>({2}));
    EXPECT_FALSE(accepts<std::optional<int>>({2, 0}));
}

TEST(Archive, RefusesANumberTooLargeForItsField) {
    EXPECT_FALSE(accepts<std::uint16_t>(toBytes(65536U)));
    EXPECT_FALSE(accepts<int>(toBytes(std::int64_t{INT32_MAX} + 1)));
    EXPECT_FALSE(accepts<std::uint64_t>(Bytes(30, 0xFF)));
}

TEST(Archive, NeitherReadsNorWritesAFloatThatCannotBeWorkedWith) {
    using Limits = std::numeric_limits<float>;
    for (const float value : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), 1e30F}) {
        const auto bits = std::bit_cast<std::array<std::uint8_t, 4>>(value);
        EXPECT_FALSE(accepts<float>({bits.begin(), bits.end()}));
        EXPECT_TRUE(accepts<float>(toBytes(value)));
    }
}

TEST(Archive, RefusesWhatIsCutShort) {
    const Bytes whole = toBytes(std::vector<Labelled>{{1}, {100'000}});
    for (auto end = whole.begin(); end != whole.end(); ++end) {
        EXPECT_FALSE(accepts<std::vector<Labelled>>({whole.begin(), end}));
    }
}

TEST(Archive, RefusesAStructWithTooManyFieldsOrTooFew) {
    EXPECT_FALSE(accepts<Plain>(toBytes(Labelled{})));
    EXPECT_FALSE(accepts<Labelled>(toBytes(Plain{})));
}

TEST(Archive, RefusesAnEnumPastItsLastValue) {
    EXPECT_TRUE(accepts<Plain>(toBytes(Plain{1, Weather::Snow})));
    EXPECT_FALSE(accepts<Plain>(toBytes(Plain{1, Weather::Hail})));
}

TEST(Bits, ReadBackAsTheyWereWritten) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        BitWriter out;
        const auto eachValue = [&](auto visit) {
            Random random(seed);
            for (int count = 0; count < 100; ++count) {
                const int width = random.below(27);
                const int order = random.below(16);
                visit(lowBits(random.next(), width), width, order);
            }
        };
        eachValue([&](std::uint32_t value, int width, int order) {
            out.bits(value, width);
            out.golomb(value, order);
        });
        BitReader in(out.bytes());
        eachValue([&](std::uint32_t value, int width, int order) {
            ASSERT_EQ(in.bits(width), value);
            ASSERT_EQ(in.golomb(order), value);
        });
        EXPECT_TRUE(in.good());
        in.bits(8);
        EXPECT_FALSE(in.good());
    }
}

TEST(Bits, AnEndlessCodeIsRefused) {
    const Bytes zeros(64);
    BitReader in(zeros);
    in.golomb();
    EXPECT_FALSE(in.good());
}

TEST(Runs, UnpackToWhatWasPackedAndNoMore) {
    Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        Bytes plain;
        for (int run = 1 + random.below(200); run > 0; --run) {
            plain.insert(plain.end(), 1 + random.below(random.chance(0.02F) ? 400 : 2),
                         static_cast<std::uint8_t>(random.next()));
        }
        const Bytes runs = packRuns(plain);
        EXPECT_EQ(unpackRuns(runs, plain.size()), plain);
        EXPECT_FALSE(unpackRuns(runs, plain.size() - 1));
        EXPECT_FALSE(unpackRuns(ByteView(runs).first(runs.size() - 1), plain.size()));
    }
}

} // namespace
} // namespace stockade
