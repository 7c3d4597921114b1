#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace stockade {

/// A run of rows. Shares are cut the same way on any number of threads, which keeps results the same too.
struct Batch {
    static constexpr std::size_t rows = 1024;
    static constexpr std::size_t countFor(std::size_t total) { return (total + rows - 1) / rows; }

    std::size_t number = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Threads that share a loop. The caller's own is one of them.
class WorkerPool {
public:
    explicit WorkerPool(int threads);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    [[nodiscard]] std::size_t threads() const;

    /// Returns when the job has been done for each number below `count`. It may write only to what that one owns.
    void forEach(std::size_t count, const std::function<void(std::size_t)>& job);
    /// The same, for each share of `total` rows.
    void forEachBatch(std::size_t total, const std::function<void(Batch)>& job);

private:
    struct Crew;
    std::unique_ptr<Crew> crew_;
};

} // namespace stockade
