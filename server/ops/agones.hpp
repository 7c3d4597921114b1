#pragma once

#include "server/ops/heartbeat.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace stockade {

struct AgonesSettings {
    std::uint16_t port = 9358;                   ///< The sidecar's, on loopback.
    Duration interval = std::chrono::seconds(2); ///< Between health reports, and between tries of what failed.
    /// An allocated server with no players for this long asks to be shut down, or a party that never came would
    /// hold it for ever.
    Duration unusedLimit = std::chrono::minutes(5);
    /// Gets a line for the log when the state changes, or the sidecar starts or stops failing. It runs on another
    /// thread.
    std::function<void(const std::string& line)> report;
    bool saysReady = true; ///< Otherwise it reports only health, for a server that cannot take players yet.
    /// The clock by which it judges when to be shut down. Any thread may read it.
    std::function<Instant()> now = Instant::clock::now;
};

/// $AGONES_SDK_HTTP_PORT, or the default. Throws BadInput.
[[nodiscard]] std::uint16_t agonesPortFromEnvironment();

/// Speaks the REST SDK of Agones on a thread of its own, and no call here waits for it. Make it once the game port is
/// open: it says Ready, then reports health for as long as the heartbeat is alive.
class Agones {
public:
    Agones(AgonesSettings settings, const Heartbeat& heartbeat);
    Agones(const Agones&) = delete;
    Agones& operator=(const Agones&) = delete;
    ~Agones();

    /// The fingerprints of all who hold a seat. Call it when they change.
    void setPlayers(const std::vector<std::string>& players);
    /// A match has ended, or its last seat was given up. An allocated server asks to be shut down, and SIGTERM
    /// follows; any other plays on. If it cannot ask within a few seconds, the next match has begun, and it waits for
    /// the end of that or for its players to leave.
    void matchOver();
    /// While it is held, the server does not ask to be shut down, since what it has stored would go with its pod.
    void holdShutdown(bool held);

private:
    class Reporter;
    std::unique_ptr<Reporter> reporter_;
};

} // namespace stockade
