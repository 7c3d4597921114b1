#pragma once

#include "shared/net/channel.hpp"
#include "shared/net/closing.hpp"
#include "shared/net/queries/server_status.hpp"

#include <memory>
#include <optional>

namespace stockade {

struct ServerReadings {
    ServerStatus status;
    int spectators = 0;
    LinkTraffic traffic;
    LinkQuality meanQuality; ///< The mean over the connected peers.
    std::uint64_t saveFailures = 0;
    std::uint64_t logLinesDropped = 0;
    std::optional<bool> ledgerUp; ///< Only in a fleet.
    int snapshotsPerSecond = 0;
};

/// The server's figures for Prometheus. One thread records, and any may ask for the text.
class Metrics {
public:
    Metrics();
    Metrics(const Metrics&) = delete;
    Metrics& operator=(const Metrics&) = delete;
    ~Metrics();

    void timePhase(std::string_view phase, Duration time);
    void countRefusal(CloseReason reason);

    /// In Prometheus's text format: what was recorded, the readings, and this process's use of the machine.
    [[nodiscard]] std::string text(const ServerReadings& readings) const;

private:
    struct Recorded;
    std::unique_ptr<Recorded> recorded_;
};

} // namespace stockade
