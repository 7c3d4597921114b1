#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace stockade {

/// A run of the stockade-server that lies beside this program. Its standard input closes when this is destroyed, or
/// when this program dies, and an attached server then saves and stops.
class ServerProcess {
public:
    /// The password goes by the environment, where other users cannot read it. Standard error goes to `log`.
    /// Throws std::system_error.
    ServerProcess(std::vector<std::string> arguments, const std::string& password, const std::filesystem::path& log);
    ServerProcess(const ServerProcess&) = delete;
    ServerProcess& operator=(const ServerProcess&) = delete;
    /// Waits for it to end.
    ~ServerProcess();

    /// All that it has written to standard output so far. Never waits.
    [[nodiscard]] const std::string& output();
    /// The same, once it has ended.
    [[nodiscard]] const std::string& wholeOutput();
    void tell(const std::string& line) const;
    /// Nothing while it runs. A signal that ended it counts as 128 plus its number.
    [[nodiscard]] std::optional<int> exitStatus();

private:
    void receive(int flags);

    pid_t pid_ = -1;
    int socket_ = -1; ///< Its standard input and output. Unlike a pipe, it can be written to without SIGPIPE.
    std::string output_;
    std::optional<int> status_;
};

} // namespace stockade
