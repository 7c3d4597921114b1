#pragma once

#include "shared/os/process/child_process.hpp"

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
    [[nodiscard]] std::string takeOutput() { return child_.takeOutput(); }
    [[nodiscard]] std::string takeErrors() { return child_.takeErrors(); }
    void tell(const std::string& line) const;
    /// Nothing while it runs. A signal that ended it counts as 128 plus its number.
    [[nodiscard]] std::optional<int> exitStatus();
    /// Closes its standard input, and gives its exit status. It is killed if it takes longer than `patience`, which by
    /// default is enough to save a large match on a slow disk.
    int finish(std::chrono::seconds patience = std::chrono::seconds(20));

private:
    ChildProcess child_;
};

} // namespace stockade
