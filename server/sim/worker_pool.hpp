// A fork-join thread pool for the loops of a tick.
//
// A match must give the same result on any number of threads. So a loop is cut into batches of a fixed size, a job
// writes only to what its batch owns, and whatever the batches gather is merged afterwards in their order.
//
// Each thread starts on its own stretch of a loop, so that from loop to loop the same rows stay in the same core's
// cache. One that has finished takes over the ends of the others' (work stealing).
//
// On a busy machine a thread may be kept from its core for milliseconds. So a loop waits only for the threads that have
// joined in, and one that comes late finds it closed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>

namespace stockade {

/// A run of rows that one thread works through.
struct Batch {
    static constexpr std::size_t rows = 1024;
    static constexpr std::size_t countFor(std::size_t total) { return (total + rows - 1) / rows; }
    static constexpr Batch of(std::size_t number, std::size_t total) {
        return {number, number * rows, std::min(total, (number + 1) * rows)};
    }

    std::size_t number = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Work that does not divide well, and so runs beside a loop that has nothing to do with it.
struct SideJobs {
    std::size_t count = 0;
    std::function<void(std::size_t)> job;
};

/// The calling thread counts as one of the threads, and works too.
class WorkerPool {
public:
    /// Each thread that it starts calls `prepareThread` first.
    explicit WorkerPool(int threads, void (*prepareThread)() = nullptr);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    [[nodiscard]] std::size_t threads() const;

    /// Returns when the job has been done for each number below `count`. It may write only to what that one owns.
    void forEach(std::size_t count, const std::function<void(std::size_t)>& job);
    /// The same, for a job that also needs memory of its thread's own. `thread` is below threads().
    void forEachOnThreads(std::size_t count, const std::function<void(std::size_t number, std::size_t thread)>& job);
    /// The same, for each batch of `total` rows.
    void forEachBatch(std::size_t total, const std::function<void(Batch)>& job, const SideJobs& alongside = {});

private:
    struct PoolState;
    std::unique_ptr<PoolState> state_;
};

} // namespace stockade
