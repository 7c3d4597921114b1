#include "shared/os/background_writer.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace stockade {
namespace {

/// It bypasses stdio: a blocked write would hold the stream's lock, and exit() would wait for that lock.
bool writeWhole(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = ::write(descriptor, text.data(), text.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
        if (count > 0) text.remove_prefix(count);
        pollfd room{.fd = descriptor, .events = POLLOUT};
        if (count < 0) poll(&room, 1, -1);
    }
    return true;
}

} // namespace

struct BackgroundWriter::Queue {
    void drainInto(int descriptor) {
        std::unique_lock lock(mutex);
        while (changed.wait(lock, [this] { return closed || !texts.empty(); }), !texts.empty()) {
            const std::string& text = texts.front();
            lock.unlock();
            const bool written = writeWhole(descriptor, text);
            lock.lock();
            if (!written) ++dropped;
            bytes -= text.size();
            texts.pop_front();
            changed.notify_all();
        }
        close(descriptor);
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> texts; ///< The one being written is still at the front.
    std::size_t bytes = 0;
    std::uint64_t dropped = 0;
    bool closed = false;
};

BackgroundWriter::BackgroundWriter(std::FILE* stream) : queue_(std::make_shared<Queue>()) {
    std::thread(&Queue::drainInto, queue_, fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0)).detach();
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
