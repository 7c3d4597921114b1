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
    /// With this much waiting, further text is dropped.
    static constexpr std::size_t mostWaitingBytes = 1 << 20;

    explicit BackgroundWriter(std::FILE* stream);
    BackgroundWriter(const BackgroundWriter&) = delete;
    BackgroundWriter& operator=(const BackgroundWriter&) = delete;
    /// Flushes, for at most a second.
    ~BackgroundWriter();

    /// False if it was dropped for want of room.
    bool write(std::string text);
    /// Waits until nothing is waiting, or patience runs out.
    void flush(std::chrono::milliseconds patience) const;
    /// How many texts found no room, or could not be written.
    [[nodiscard]] std::uint64_t dropped() const;

private:
    struct Queue;
    std::shared_ptr<Queue> queue_; ///< Shared with the thread, which may outlive this.
};

} // namespace stockade
