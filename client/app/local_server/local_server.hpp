#pragma once

#include "client/app/local_server/server_log.hpp"
#include "client/app/local_server/server_process.hpp"
#include "shared/net/address.hpp"

namespace stockade {

/// The running server of a match that this window plays alone, or hosts.
class LocalServer {
public:
    /// Starts it, without waiting.
    LocalServer(std::vector<std::string> flags, const std::string& password, const std::filesystem::path& log);

    /// Reads what it has said. If it has ended, throws with its last words: BadInput if it refused a flag or a file,
    /// and else std::runtime_error.
    void update();
    /// Has it save and stop, and waits. Gives the cause if that failed, unless update() has thrown it already.
    [[nodiscard]] std::optional<std::string> stop();

    /// Nothing until it listens.
    [[nodiscard]] const std::optional<ServerAddress>& address() const { return address_; }
    /// The cause, for as long as its saves fail.
    [[nodiscard]] const std::optional<std::string>& saveFailure() const { return saveFailure_; }
    void setPaused(bool paused);
    void startNextMatch();

private:
    void read();
    void hear(const std::string& line);
    [[nodiscard]] std::string causeOfExit() const;

    std::filesystem::path logFile_;
    ServerLog log_;
    ServerProcess process_;
    std::string output_;        ///< The start of a line.
    std::string errors_ = "\n"; ///< The end of its log.
    std::optional<ServerAddress> address_;
    std::optional<std::string> saveFailure_;
    bool paused_ = false;
    bool ended_ = false;
};

} // namespace stockade
