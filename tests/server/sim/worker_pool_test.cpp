#include "server/sim/worker_pool.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>
#include <vector>

namespace stockade {
namespace {

// A lost wake-up shows as a hang. The naps vary, so that threads are woken both while they spin and once they sleep.
TEST(WorkerPool, WakesThreadsThatHaveGoneToSleep) {
    constexpr int rounds = 300;
    WorkerPool pool(3);
    std::vector<int> done(3);
    for (int round = 0; round < rounds; ++round) {
        const std::chrono::microseconds nap(round % 20 * 100);
        pool.forEach(done.size(), [&](std::size_t job) {
            if (job > 0) std::this_thread::sleep_for(nap);
            ++done[job];
        });
        std::this_thread::sleep_for(nap);
    }
    EXPECT_EQ(done, std::vector<int>(3, rounds));
}

} // namespace
} // namespace stockade
