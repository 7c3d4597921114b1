#include "client/link/interpolation/interpolation_buffer.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(InterpolationBuffer, StartsAUnitAtTheDelayOfItsLikeUnlessItAppearsOnScreen) {
    constexpr std::uint32_t farX = 1400; // In half pixels, from a player at the origin.
    InterpolationBuffer buffer;
    const auto update = [](Slot slot, std::uint32_t x) {
        return UnitUpdate{.state = {.x = x, .serial = slot + 1U}, .slot = slot};
    };
    // Forty far units are in every fourth snapshot.
    for (std::uint32_t round = 0; round <= 12; ++round) {
        Snapshot snapshot{.tick = Tick{2 * round}, .own = OwnState{}};
        for (Slot slot = 0; slot < 40 && round % 4 == 0; ++slot) snapshot.updates.push_back(update(slot, farX + round));
        buffer.add(snapshot, false);
    }
    buffer.add({.tick = Tick{26}, .own = OwnState{}, .updates = {update(40, farX), update(41, 200)}}, false);
    EXPECT_NEAR(buffer.histories()[40].extraDelay(), 6, 0.5);
    EXPECT_EQ(buffer.histories()[41].extraDelay(), 0);
}

} // namespace
} // namespace stockade
