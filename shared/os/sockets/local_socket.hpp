#pragma once

#include "shared/os/descriptor.hpp"

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

namespace stockade {

/// One end of a byte stream between two processes on this machine. Writing to a closed one raises no signal.
class LocalStream {
public:
    /// `patience` is how long receiveInto() waits when nothing has arrived.
    explicit LocalStream(Descriptor socket = Descriptor(), std::chrono::milliseconds patience = {})
        : socket_(std::move(socket)), patience_(patience) {}

    /// Appends up to `maxBytes` of what has arrived, which may be nothing. False once the other end has closed.
    bool receiveInto(std::string& bytes, std::size_t maxBytes) const;
    /// Sends as much as the system takes, and removes that from `bytes`. False once the other end has closed.
    bool sendFrom(std::string& bytes) const;

private:
    Descriptor socket_;
    std::chrono::milliseconds patience_;
};

/// A Unix socket that only its owner can connect to; on Windows, a named pipe whose name is in the file. Neither it nor
/// the streams that it accepts ever block.
class LocalListener {
public:
    /// Replaces any file of that name. Throws std::system_error, naming it.
    explicit LocalListener(std::filesystem::path file);
    LocalListener(const LocalListener&) = delete;
    LocalListener& operator=(const LocalListener&) = delete;
    /// Removes the file.
    ~LocalListener();

    /// Empty if nobody is waiting to connect.
    [[nodiscard]] std::optional<LocalStream> accept();

private:
    std::filesystem::path file_;
    std::string pipeName_; ///< On Windows alone.
    Descriptor socket_;
};

/// Connects to a LocalListener. Each call on the stream blocks for up to `timeout`. Throws std::system_error.
[[nodiscard]] LocalStream connectLocal(const std::filesystem::path& file, std::chrono::seconds timeout);

} // namespace stockade
