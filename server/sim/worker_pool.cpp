#include "server/sim/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace stockade {
namespace {

// A thread that has gone to sleep is slow to wake, so it first spins for so many looks, of about a third of a
// nanosecond each. It does not yield, which on a busy machine gives the core away for milliseconds.
constexpr int looksForNextLoop = 150'000;    ///< The loops of one tick follow each other closely.
constexpr int looksForLastBatch = 1'500'000; ///< The tick waits for it.

/// Lets threads wait for a counter to change. std::atomic::wait would do, but where GCC 12 has no futex, as on Windows,
/// it can lose a wake-up.
class ChangeSignal {
public:
    void await(const std::atomic<unsigned>& value, unsigned old, int looks) {
        for (; looks > 0; --looks) {
            if (value != old) return;
        }
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return value != old; });
    }

    /// Call it after the change. The lock keeps it from falling between a waiter's last look and its sleep.
    void notify() {
        const std::scoped_lock lock(mutex_);
        changed_.notify_all();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
};

/// The jobs that are left of one thread's share. Its owner takes them from the front, and thieves from the back. It has
/// a cache line to itself.
class alignas(64) JobShare {
public:
    void assign(std::size_t begin, std::size_t end) {
        left_ = {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
    }

    std::optional<std::size_t> take(bool stealing) {
        for (Run run = left_; run.begin < run.end;) {
            const Run rest = stealing ? Run{run.begin, run.end - 1} : Run{run.begin + 1, run.end};
            if (left_.compare_exchange_weak(run, rest)) return stealing ? rest.end : run.begin;
        }
        return std::nullopt;
    }

private:
    struct alignas(8) Run {
        std::uint32_t begin;
        std::uint32_t end;
    };

    std::atomic<Run> left_;
};

} // namespace

struct WorkerPool::PoolState {
    using Job = std::function<void(std::size_t, std::size_t)>;

    explicit PoolState(int count) : shares(static_cast<std::size_t>(std::max(count, 1))) {}

    void work(std::size_t thread) {
        for (std::size_t other = 0; other < shares.size(); ++other) {
            JobShare& share = shares[(thread + other) % shares.size()];
            while (const std::optional<std::size_t> number = share.take(other != 0)) (*job)(*number, thread);
        }
    }

    void serve(std::size_t thread) {
        for (unsigned seen = round; !ending; seen = round) {
            ++busy;
            if (open) work(thread);
            if (--busy == 0) roundEnded.notify();
            roundBegun.await(round, seen, looksForNextLoop);
        }
    }

    void startRound() {
        ++round;
        roundBegun.notify();
    }

    // A thread counts itself busy before it looks whether the round is open, and the caller closes the round before it
    // looks whether any is busy. So none reads this while it changes.
    const Job* job = nullptr;

    std::vector<JobShare> shares; ///< By thread.
    std::atomic<bool> open;
    std::atomic<bool> ending;
    std::atomic<unsigned> round;
    std::atomic<unsigned> busy;
    ChangeSignal roundBegun;
    ChangeSignal roundEnded;
    std::vector<std::jthread> threads;
};

WorkerPool::WorkerPool(int threads, void (*prepareThread)()) : state_(std::make_unique<PoolState>(threads)) {
    for (std::size_t thread = 1; std::cmp_less(thread, threads); ++thread) {
        state_->threads.emplace_back([this, thread, prepareThread] {
            if (prepareThread != nullptr) prepareThread();
            state_->serve(thread);
        });
    }
}

WorkerPool::~WorkerPool() {
    state_->ending = true;
    state_->startRound();
    state_->threads.clear();
}

std::size_t WorkerPool::threads() const { return state_->shares.size(); }

void WorkerPool::forEachOnThreads(std::size_t count, const std::function<void(std::size_t, std::size_t)>& job) {
    if (state_->threads.empty() || count <= 1) {
        for (std::size_t number = 0; number < count; ++number) job(number, 0);
        return;
    }
    state_->job = &job;
    for (std::size_t thread = 0; thread < threads(); ++thread)
        state_->shares[thread].assign(count * thread / threads(), count * (thread + 1) / threads());
    state_->open = true;
    state_->startRound();
    state_->work(0);
    state_->open = false;
    for (unsigned left = state_->busy; left != 0; left = state_->busy)
        state_->roundEnded.await(state_->busy, left, looksForLastBatch);
}

void WorkerPool::forEach(std::size_t count, const std::function<void(std::size_t)>& job) {
    forEachOnThreads(count, [&](std::size_t number, std::size_t /*thread*/) { job(number); });
}

void WorkerPool::forEachBatch(std::size_t total, const std::function<void(Batch)>& job, const SideJobs& alongside) {
    forEach(alongside.count + Batch::countFor(total), [&](std::size_t number) {
        if (number < alongside.count) return alongside.job(number);
        job(Batch::of(number - alongside.count, total));
    });
}

} // namespace stockade
