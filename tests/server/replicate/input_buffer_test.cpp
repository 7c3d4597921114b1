#include "server/replicate/input/input_buffer.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

/// Inputs from one number to another, each with its number as its aim.
InputPacket numbered(std::uint32_t first, std::uint32_t last) {
    InputPacket packet{.first = first};
    for (std::uint32_t number = first; number <= last; ++number) {
        packet.inputs.push_back({{.aim = static_cast<std::uint16_t>(number)}});
    }
    return packet;
}

std::vector<int> runTicks(InputBuffer& buffer, int ticks) {
    std::vector<int> run;
    for (int tick = 0; tick < ticks; ++tick) {
        for (const StampedInput& stamped : buffer.takeDue()) run.push_back(stamped.input.aim);
    }
    return run;
}

TEST(InputBuffer, RunsEachInputOnceInOrderHoweverOftenItComes) {
    InputBuffer buffer;
    for (const auto& packet : {numbered(1, 4), numbered(1, 2), numbered(3, 6), numbered(1, 4)}) {
        ASSERT_TRUE(buffer.add(packet));
    }
    EXPECT_EQ(runTicks(buffer, 4), (std::vector{1, 2, 3, 4}));
    ASSERT_TRUE(buffer.add(numbered(1, 6)));
    EXPECT_EQ(runTicks(buffer, 10), (std::vector{5, 6})) << "none is made up";
    EXPECT_EQ(buffer.ack().applied, 6);
}

TEST(InputBuffer, RefusesAGapInTheNumbers) { EXPECT_FALSE(InputBuffer().add(numbered(2, 3))); }

TEST(InputBuffer, SendingFasterGainsNothing) {
    InputBuffer buffer;
    std::size_t run = 0;
    for (std::uint32_t tick = 0; tick < 600; ++tick) {
        ASSERT_TRUE(buffer.add(numbered(3 * tick + 1, 3 * tick + 3)));
        run += buffer.takeDue().size();
        ASSERT_LE(run, tick + 1);
    }
    EXPECT_TRUE(buffer.ack().tooFast);
}

TEST(InputBuffer, WaitingSavesUpNoMoreThanHalfASecond) {
    InputBuffer buffer;
    runTicks(buffer, 1000);
    std::size_t run = 0;
    for (std::uint32_t tick = 0; tick < 600; ++tick) {
        ASSERT_TRUE(buffer.add(numbered(3 * tick + 1, 3 * tick + 3)));
        run += buffer.takeDue().size();
    }
    EXPECT_NEAR(static_cast<double>(run), 600 + InputBuffer::maxSavedTicks - 1, 1);
}

TEST(InputBuffer, DeepensAfterALateInputAndThenGivesTheDelayBack) {
    InputBuffer buffer;
    std::vector<int> waits;
    for (std::uint32_t tick = 1; tick <= 300; ++tick) {
        const bool late = tick >= 50 && tick < 56;
        ASSERT_TRUE(late || buffer.add(numbered(tick > 10 ? tick - 10 : 1, tick)));
        runTicks(buffer, 1);
        waits.push_back(buffer.ack().buffered / 2);
    }
    EXPECT_EQ(waits[40], 0);
    EXPECT_EQ(waits[100], 6);
    EXPECT_EQ(waits.back(), 0);
}

} // namespace
} // namespace stockade
