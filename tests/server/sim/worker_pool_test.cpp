#include "server/sim/worker_pool.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <tuple>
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

TEST(WorkerPool, PreparesEachThreadThatItStartsAndNotTheCaller) {
    static std::atomic<int> prepared;
    prepared = 0;
    std::ignore = WorkerPool(4, [] { ++prepared; });
    EXPECT_EQ(prepared, 3);
}

TEST(WorkerPool, DoesEachRowAndEachSideJobOnce) {
    for (const int threads : {1, 2, 5}) {
        WorkerPool pool(threads);
        for (const std::size_t total : {0U, 1U, 1024U, 1025U, 50'000U}) {
            std::vector<int> rows(total);
            std::vector<int> sides(3);
            const auto visit = [&](Batch batch) {
                for (std::size_t row = batch.begin; row < batch.end; ++row) ++rows[row];
            };
            pool.forEachBatch(total, visit, {sides.size(), [&](std::size_t job) { ++sides[job]; }});
            EXPECT_EQ(rows, std::vector<int>(total, 1));
            EXPECT_EQ(sides, std::vector<int>(3, 1));
        }
    }
}

// Without stealing, this hangs.
TEST(WorkerPool, TakesOverTheShareOfAThreadThatIsHeldUp) {
    WorkerPool pool(2);
    std::atomic<int> done = 0;
    pool.forEach(10, [&](std::size_t job) {
        while (job == 0 && done < 9) std::this_thread::yield();
        ++done;
    });
    EXPECT_EQ(done, 10);
}

} // namespace
} // namespace stockade
