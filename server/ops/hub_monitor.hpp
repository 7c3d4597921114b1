#pragma once

#include "server/hub/hub_figures.hpp"
#include "server/ops/heartbeat.hpp"
#include "server/ops/http_server.hpp"
#include "shared/net/channel.hpp"

#include <mutex>

namespace stockade {

/// Serves a hub's /healthz and /metrics on a thread of its own.
class HubMonitor {
public:
    /// Throws std::system_error, naming the address, if it cannot listen there.
    explicit HubMonitor(Endpoint address);

    [[nodiscard]] Endpoint address() const { return server_.address(); }
    /// Call it a few times a second, or the hub counts as stuck.
    void report(const HubFigures& figures, const LinkTraffic& traffic, Instant now);

private:
    [[nodiscard]] std::string metrics() const;

    double startedAt_;
    Heartbeat heartbeat_;
    mutable std::mutex mutex_;
    HubFigures figures_;
    LinkTraffic traffic_;
    HttpServer server_; ///< Last, since its thread uses the rest.
};

} // namespace stockade
