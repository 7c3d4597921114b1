#include "server/store/scribe.hpp"

#include <utility>

namespace stockade {

Scribe::Scribe(Store store) : store_(std::move(store)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Scribe::post(Job job, Then then) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({std::move(job), std::move(then)});
    changed_.notify_all();
}

void Scribe::collect() {
    std::vector<Errand> ended;
    {
        const std::scoped_lock lock(mutex_);
        ended.swap(ended_);
    }
    for (const Errand& errand : ended) errand.then(errand.failure);
}

void Scribe::finish() {
    {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return waiting_.empty(); });
    }
    collect();
}

void Scribe::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        Errand errand = std::move(waiting_.front());
        lock.unlock();
        try {
            // Taken out of the errand, so that a large save is freed on this thread.
            std::exchange(errand.job, {})(store_);
        } catch (const std::exception& error) {
            errand.failure = error.what();
        }
        lock.lock();
        waiting_.pop_front();
        ended_.push_back(std::move(errand));
        changed_.notify_all();
    }
}

} // namespace stockade
