#pragma once

#include "server/store/store.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace stockade {

/// Runs jobs on the Store on a thread of its own, one at a time and in order, so that a slow disk never stalls the
/// tick.
class StorageThread {
public:
    using Job = std::function<void(Store&)>;
    /// Why a job failed, if it did.
    using Failure = std::optional<std::string>;
    using Then = std::function<void(const Failure&)>;

    explicit StorageThread(Store store);

    void post(Job job, Then then);
    /// Calls `then` of each job that has ended, on the caller's thread.
    void collect();
    /// Waits for every job, and collects. Jobs that have not begun when the StorageThread is destroyed never run.
    void finish();

private:
    struct Task {
        Job job;
        Then then;
        Failure failure;
    };

    void work(const std::stop_token& stop);

    Store store_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Task> waiting_; ///< The one being worked on is still at the front.
    std::vector<Task> ended_;
    std::jthread thread_;
};

} // namespace stockade
