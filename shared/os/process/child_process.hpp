#pragma once

#include "shared/os/process/environment.hpp"
#include "shared/os/sockets/local_socket.hpp"

namespace stockade {

/// A program that this one has started, with its three standard streams connected to us. It inherits no other file.
/// Its standard input closes if this program dies.
class ChildProcess {
public:
    /// `environment` is the child's whole environment. On Windows, `.exe` is added to `program`. Throws
    /// std::system_error, naming the program.
    ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                 const std::vector<EnvironmentVariable>& environment);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Kills the child if it still runs.
    ~ChildProcess();

    /// What it has written to standard output, and to standard error, since the last call. These never block.
    [[nodiscard]] std::string takeOutput();
    [[nodiscard]] std::string takeErrors();
    /// Writes to its standard input. Never blocks: what does not fit is dropped.
    void writeInput(std::string bytes) const;

    /// Empty while it runs. A signal that ended it counts as 128 plus the signal's number.
    [[nodiscard]] std::optional<int> exitStatus();
    /// Closes its standard input and waits for its exit status. It is killed if it takes longer than `timeout`.
    int finish(std::chrono::seconds timeout);

private:
    struct Stream {
        LocalStream socket;
        std::string received;

        void receive();
    };

    void kill() const;

    int id_ = -1; ///< On Windows, its handle.
    LocalStream input_;
    Stream output_;
    Stream errors_;
    std::optional<int> status_;
};

} // namespace stockade
