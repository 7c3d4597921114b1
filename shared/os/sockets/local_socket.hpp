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
    explicit LocalStream(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

    /// Appends up to `maxBytes` of what has arrived, which may be nothing. False once the other end has closed.
    bool receiveInto(std::string& bytes, std::size_t maxBytes) const;
    /// Sends as much as the system takes, and removes that from `bytes`. False once the other end has closed.
    bool sendFrom(std::string& bytes) const;
    /// The other end then reads the end of the stream, and can still reply.
    void stopSending() const;

private:
    Descriptor socket_;
};

/// A Unix socket that only its owner can connect to. Neither it nor the streams that it accepts ever block.
class LocalListener {
public:
    /// Replaces any file of that name. Throws std::system_error, naming it.
    explicit LocalListener(std::filesystem::path file);
    LocalListener(const LocalListener&) = delete;
    LocalListener& operator=(const LocalListener&) = delete;
    /// Removes the file.
    ~LocalListener();

    /// Empty if nobody is waiting to connect.
    [[nodiscard]] std::optional<LocalStream> accept() const;

private:
    std::filesystem::path file_;
    Descriptor socket_;
};

/// Connects to a LocalListener. Each call on the stream blocks for up to `timeout`. Throws std::system_error.
[[nodiscard]] LocalStream connectLocal(const std::filesystem::path& file, std::chrono::seconds timeout);

} // namespace stockade
