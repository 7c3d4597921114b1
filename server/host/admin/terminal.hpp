#pragma once

#include <string>
#include <vector>

namespace stockade {

/// What a person or a parent process can tell a server from outside: lines on standard input, and signals.
/// Make it before opening any file or starting any thread.
class Terminal {
public:
    Terminal();

    /// The whole lines that have come. Never blocks.
    [[nodiscard]] std::vector<std::string> lines();
    [[nodiscard]] bool inputClosed() const { return closed_; }
    /// Whether SIGTERM, SIGINT or SIGHUP has come since the last call.
    [[nodiscard]] static bool stopSignalled();

private:
    std::string unfinished_;
    bool closed_ = false;
};

} // namespace stockade
