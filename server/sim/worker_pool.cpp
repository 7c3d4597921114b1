#include "server/sim/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace stockade {
namespace {

/// The loops of one tick follow each other closely, and a thread that has gone to sleep is slow to wake.
constexpr int spinsBeforeSleep = 1000;

void awaitChange(const std::atomic<unsigned>& value, unsigned old) {
    for (int spin = 0; spin < spinsBeforeSleep && value == old; ++spin) std::this_thread::yield();
    value.wait(old);
}

} // namespace

struct WorkerPool::PoolState {
    void work() {
        for (std::size_t number = next++; number < count; number = next++) (*job)(number);
    }

    void serve() {
        for (unsigned seen = 0;; ++seen) {
            awaitChange(round, seen);
            if (job == nullptr) return;
            work();
            if (--busy == 0) busy.notify_one();
        }
    }

    void startRound() {
        busy = static_cast<unsigned>(threads.size());
        ++round;
        round.notify_all();
    }

    const std::function<void(std::size_t)>* job = nullptr; ///< None tells the threads to end.
    std::size_t count = 0;
    std::atomic<std::size_t> next;
    std::atomic<unsigned> round;
    std::atomic<unsigned> busy;
    std::vector<std::jthread> threads;
};

WorkerPool::WorkerPool(int threads) : state_(std::make_unique<PoolState>()) {
    for (int thread = 1; thread < threads; ++thread) state_->threads.emplace_back([this] { state_->serve(); });
}

WorkerPool::~WorkerPool() {
    state_->job = nullptr;
    state_->startRound();
    state_->threads.clear();
}

std::size_t WorkerPool::threads() const { return state_->threads.size() + 1; }

void WorkerPool::forEach(std::size_t count, const std::function<void(std::size_t)>& job) {
    state_->job = &job;
    state_->count = count;
    state_->next = 0;
    if (!state_->threads.empty() && count > 1) state_->startRound();
    state_->work();
    for (unsigned left = state_->busy; left != 0; left = state_->busy) awaitChange(state_->busy, left);
}

void WorkerPool::forEachBatch(std::size_t total, const std::function<void(Batch)>& job) {
    forEach(Batch::countFor(total),
            [&](std::size_t batch) { job({batch, batch * Batch::rows, std::min(total, (batch + 1) * Batch::rows)}); });
}

} // namespace stockade
