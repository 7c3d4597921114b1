#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace stockade {

/// Writes to a stream on a thread of its own, so that a pipe that nobody reads holds up neither the caller nor the
/// program's exit. Any thread may use it.
class BackgroundWriter {
public:
    /// Once this much is queued, further text is dropped.
    static constexpr std::size_t maxWaitingBytes = 1 << 20;

    explicit BackgroundWriter(std::FILE* stream);
    BackgroundWriter(const BackgroundWriter&) = delete;
    BackgroundWriter& operator=(const BackgroundWriter&) = delete;
    /// Flushes, for at most a second.
    ~BackgroundWriter();

    /// Queues the text. False if the queue was full, and the text was dropped.
    bool write(std::string text);
    /// Waits until the queue is empty, or the timeout has passed.
    void flush(std::chrono::milliseconds timeout) const;
    /// How many texts were dropped, or could not be written.
    [[nodiscard]] std::uint64_t dropped() const;

private:
    struct Queue;
    std::shared_ptr<Queue> queue_; ///< Shared with the thread, which may outlive this.
};

} // namespace stockade
