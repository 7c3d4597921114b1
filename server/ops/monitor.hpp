#pragma once

#include "server/ops/heartbeat.hpp"
#include "server/ops/http_server.hpp"
#include "server/ops/metrics.hpp"
#include "shared/net/address.hpp"

#include <mutex>

namespace stockade {

/// Serves /healthz, /status and /metrics on a thread of its own. The loop's thread feeds it, and never waits for HTTP.
class Monitor {
public:
    /// Port 0 takes any free one. Throws std::system_error, naming the address, if it cannot listen there.
    Monitor(Endpoint address, const Heartbeat& heartbeat);

    [[nodiscard]] Endpoint address() const { return server_.address(); }

    /// Call it a few times a second.
    void setReadings(const ServerReadings& readings);
    /// Call it for each phase of each tick. Phases are a few fixed words, such as "think" and "replicate"; "total" is
    /// the whole tick.
    void timePhase(std::string_view phase, Duration time) { metrics_.timePhase(phase, time); }
    /// Someone was turned away or thrown out.
    void countRefusal(CloseReason reason) { metrics_.countRefusal(reason); }

private:
    [[nodiscard]] ServerReadings readings() const;

    mutable std::mutex mutex_;
    ServerReadings readings_;
    Metrics metrics_;
    HttpServer server_; ///< Last, since its thread uses the rest.
};

[[nodiscard]] HttpReply healthPage(const Heartbeat& heartbeat);
[[nodiscard]] HttpReply metricsPage(std::string text);

/// Reads the ADDR:PORT of --http. Throws BadInput.
[[nodiscard]] Endpoint parseHttpAddress(std::string_view text);

} // namespace stockade
