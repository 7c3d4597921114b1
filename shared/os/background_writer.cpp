#include "shared/os/background_writer.hpp"

#include "shared/os/per_system.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace stockade {

struct BackgroundWriter::Queue {
    void drainInto(const Descriptor& file) {
        std::unique_lock lock(mutex);
        while (changed.wait(lock, [this] { return closed || !texts.empty(); }), !texts.empty()) {
            const std::string& text = texts.front();
            lock.unlock();
            const bool written = writeWhole(file, text);
            lock.lock();
            if (!written) ++dropped;
            bytes -= text.size();
            texts.pop_front();
            changed.notify_all();
        }
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> texts; ///< The one being written is still at the front.
    std::size_t bytes = 0;
    std::uint64_t dropped = 0;
    bool closed = false;
};

BackgroundWriter::BackgroundWriter(std::FILE* stream) : queue_(std::make_shared<Queue>()) {
    std::thread(&Queue::drainInto, queue_, duplicateStream(stream)).detach();
}

BackgroundWriter::~BackgroundWriter() {
    flush(std::chrono::seconds(1));
    const std::scoped_lock lock(queue_->mutex);
    queue_->closed = true;
    queue_->changed.notify_all();
}

bool BackgroundWriter::write(std::string text) {
    const std::scoped_lock lock(queue_->mutex);
    if (queue_->bytes >= maxWaitingBytes) {
        ++queue_->dropped;
        return false;
    }
    queue_->bytes += text.size();
    queue_->texts.push_back(std::move(text));
    queue_->changed.notify_all();
    return true;
}

void BackgroundWriter::flush(std::chrono::milliseconds timeout) const {
    std::unique_lock lock(queue_->mutex);
    queue_->changed.wait_for(lock, timeout, [this] { return queue_->texts.empty(); });
}

std::uint64_t BackgroundWriter::dropped() const {
    const std::scoped_lock lock(queue_->mutex);
    return queue_->dropped;
}

} // namespace stockade
