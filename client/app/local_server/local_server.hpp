#pragma once

#include "client/app/local_server/server_events.hpp"
#include "client/app/local_server/server_log.hpp"
#include "client/app/local_server/server_process.hpp"

namespace stockade {

/// The stockade-server that this window runs as a child process, to play alone or to host.
class LocalServer {
public:
    /// Starts the process, and does not wait for it to listen.
    LocalServer(std::vector<std::string> flags, const std::string& password, const std::filesystem::path& log);

    /// Reads the server's events and its log. If it has exited, throws the cause: as BadInput if it refused a flag or a
    /// file, and otherwise as std::runtime_error.
    void update();
    /// Tells the server to save and stop, and waits. Gives the cause of a failure, unless update() has thrown it
    /// already.
    [[nodiscard]] std::optional<std::string> stop();

    /// Nothing until the server listens.
    [[nodiscard]] const std::optional<ServerAddress>& address() const { return events_.address(); }
    /// Why saving fails, for as long as it does.
    [[nodiscard]] const std::optional<std::string>& saveFailure() const { return events_.saveFailure(); }
    [[nodiscard]] const HubStatus& hub() const { return events_.hub(); }
    [[nodiscard]] const ui::RouterReport& router() const { return events_.router(); }
    /// Whether it has exited without being told to.
    [[nodiscard]] bool failed() const { return failed_; }
    void setPaused(bool paused);
    void startNextMatch();
    /// Gives the server an admin's command, whose answer comes to records(). Only this process can, by the pipe.
    void ask(const std::vector<std::string>& words);
    [[nodiscard]] const ui::HostRecords& records() const { return events_.records(); }

private:
    void read();
    [[nodiscard]] std::string causeOfExit() const;

    std::filesystem::path logFile_;
    ServerLog log_;
    ServerProcess process_;
    ServerEvents events_;
    bool paused_ = false;
    bool failed_ = false;
};

} // namespace stockade
