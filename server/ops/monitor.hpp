#pragma once

#include "shared/net/address.hpp"
#include "shared/net/channel.hpp"
#include "shared/net/closing.hpp"
#include "shared/net/server_status.hpp"

#include <atomic>
#include <memory>

namespace stockade {

/// Shows other threads whether the server's loop still turns.
class Heartbeat {
public:
    static constexpr std::chrono::seconds stuckAfter{5};

    /// Call it on every turn of the loop, and at least once a second while paused or empty.
    void beat(Instant now) { last_ = now; }
    [[nodiscard]] bool alive(Instant now) const { return now < last_.load() + stuckAfter; }

private:
    std::atomic<Instant> last_ = Instant::min();
};

struct ServerReadings {
    ServerStatus status;
    int spectators = 0;
    LinkTraffic traffic;
    LinkQuality meanQuality; ///< Over the connected peers.
};

/// Serves /healthz, /status and /metrics on threads of its own. The loop's thread feeds it, and never waits for HTTP.
class Monitor {
public:
    /// Port 0 takes any free one. Throws std::system_error, naming the address, if it cannot listen there.
    Monitor(Endpoint address, const Heartbeat& heartbeat);
    Monitor(const Monitor&) = delete;
    Monitor& operator=(const Monitor&) = delete;
    ~Monitor();

    [[nodiscard]] Endpoint address() const;

    /// About once a second.
    void publish(const ServerReadings& readings);
    /// For each tick. Phases are a few fixed words, such as "ai" and "replicate"; "total" is the whole tick.
    void timePhase(std::string_view phase, Duration time);
    /// Someone was turned away or thrown out.
    void countRefusal(CloseReason reason);

private:
    class Service;
    std::unique_ptr<Service> service_;
};

/// Reads the ADDR:PORT of --http. Throws BadInput.
[[nodiscard]] Endpoint parseHttpAddress(std::string_view text);

} // namespace stockade
