#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace stockade {

/// A run of the stockade-server that lies beside this program. Its standard input closes when this is destroyed, or
/// when this program dies, and an attached server then saves and stops.
class ServerProcess {
public:
    /// The password goes by the environment, where other users cannot read it. Throws std::system_error.
    explicit ServerProcess(std::vector<std::string> arguments, const std::string& password = "");
    ServerProcess(const ServerProcess&) = delete;
    ServerProcess& operator=(const ServerProcess&) = delete;
    ~ServerProcess();

    /// What it has written to standard output, and to standard error, since the last call. These never wait.
    [[nodiscard]] std::string takeOutput() { return output_.take(); }
    [[nodiscard]] std::string takeErrors() { return errors_.take(); }
    void tell(const std::string& line) const;
    /// Nothing while it runs. A signal that ended it counts as 128 plus its number.
    [[nodiscard]] std::optional<int> exitStatus();
    /// Closes its standard input, and gives its exit status. It is killed if it takes longer than `patience`, which by
    /// default is enough to save a large match on a slow disk.
    int finish(std::chrono::seconds patience = std::chrono::seconds(20));

private:
    /// A connected pair of sockets. Unlike a pipe, it can be written to without SIGPIPE.
    struct Stream {
        Stream();
        Stream(const Stream&) = delete;
        Stream& operator=(const Stream&) = delete;
        ~Stream();

        void receive();
        [[nodiscard]] std::string take();

        int ours = -1;
        int theirs = -1;
        std::string received;
    };

    pid_t pid_ = -1;
    Stream output_; ///< And standard input.
    Stream errors_; ///< Not a file, since it must carry word of a full disk.
    std::optional<int> status_;
};

} // namespace stockade
