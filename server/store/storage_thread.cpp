#include "server/store/storage_thread.hpp"

#include <utility>

namespace stockade {

StorageThread::StorageThread(Store store)
    : store_(std::move(store)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void StorageThread::post(Job job, Then then) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({std::move(job), std::move(then)});
    changed_.notify_all();
}

void StorageThread::collect() {
    std::vector<Task> ended;
    {
        const std::scoped_lock lock(mutex_);
        ended.swap(ended_);
    }
    for (const Task& task : ended) task.then(task.failure);
}

void StorageThread::finish() {
    {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return waiting_.empty(); });
    }
    collect();
}

void StorageThread::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        Task task = std::move(waiting_.front());
        lock.unlock();
        try {
            // Taken out of the task, so that a large save is freed on this thread.
            std::exchange(task.job, {})(store_);
        } catch (const std::exception& error) {
            task.failure = error.what();
        }
        lock.lock();
        waiting_.pop_front();
        ended_.push_back(std::move(task));
        changed_.notify_all();
    }
}

} // namespace stockade
