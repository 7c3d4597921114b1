#pragma once

#include "shared/net/bytes.hpp"

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <string>
#include <thread>

namespace stockade {

/// Writes a new file on a thread of its own, so that a slow disk holds up no frame. It never writes over anything:
/// if the name has been taken by the time that there is something to write, it adds a number to it.
class Spool {
public:
    /// Of bytes that wait for the disk.
    static constexpr std::size_t maxBacklog = std::size_t{32} << 20U;

    /// Makes any missing folder, for its owner alone. The file is made when the first bytes come. Throws BadInput if
    /// it cannot be, or holds something already.
    explicit Spool(std::filesystem::path file);
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;
    /// Waits for the backlog. A failure that nobody has been told of goes to standard error.
    ~Spool();

    /// Gives the cause if writing has failed, after which nothing more is written; otherwise it gives "".
    [[nodiscard]] std::string append(ByteView bytes);

private:
    /// `existed` says that the file was there, and empty, to begin with.
    void run(bool existed);

    std::filesystem::path file_;
    std::mutex mutex_;
    std::condition_variable wake_;
    Bytes backlog_;
    std::string failure_;
    bool told_ = false;
    bool closing_ = false;
    std::thread writer_;
};

} // namespace stockade
