#pragma once

#include "server/host/host.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/monitor.hpp"

namespace stockade {

/// For the sidecar that the environment names, with its news going to the log. Throws BadInput.
[[nodiscard]] AgonesSettings agonesSettings(const Log& log);

/// Keeps --http and --agones informed of the host, if the settings ask for them.
class Monitoring {
public:
    /// Sets the environment's hooks. Throws if the HTTP port cannot be opened.
    explicit Monitoring(HostEnvironment& env);
    Monitoring(const Monitoring&) = delete;
    Monitoring& operator=(const Monitoring&) = delete;

    /// Call it on every turn of the loop.
    void observe(const Host& host);

private:
    void informMonitor(const Host& host);
    void informAgones(const Host& host, Instant now);
    void holdShutdown(bool held);

    const HostEnvironment& env_;
    Heartbeat heartbeat_;
    std::optional<Monitor> monitor_;
    std::optional<Agones> agones_;
    std::uint64_t saveFailures_ = 0;
    Instant reportDue_ = Instant::min();
    std::optional<Instant> lastVisited_;
    std::vector<std::string> players_;
    bool shutdownHeld_ = false;
};

} // namespace stockade
