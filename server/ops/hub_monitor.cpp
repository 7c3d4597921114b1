#include "server/ops/hub_monitor.hpp"

#include "server/ops/metric_families.hpp"
#include "server/ops/monitor.hpp"

#include <prometheus/text_serializer.h>

#include <ctime>

namespace stockade {
namespace {

std::vector<MetricFamily> familiesOf(const HubFigures& hub, const LinkTraffic& traffic) {
    const auto real = [](std::uint64_t count) { return static_cast<double>(count); };
    return {
        gauge("stockade_hub_servers", "Servers registered now.", real(hub.servers)),
        gauge("stockade_hub_listed_servers", "Servers in the public list.", real(hub.listed)),
        gauge("stockade_hub_relays", "Relays open now, in use or on offer to a joining player.", real(hub.relays)),
        counter("stockade_hub_introductions_total", "Times a client was introduced to a server.",
                real(hub.introductions)),
        counter("stockade_hub_relayed_bytes_total", "UDP payload forwarded by relays.", real(hub.relayedBytes)),
        counter("stockade_hub_malformed_total", "Datagrams that made no sense.", real(hub.malformed)),
        counter("stockade_hub_over_rate_total", "Datagrams dropped for a limit on rate.", real(hub.overRate)),
        counter("stockade_hub_turned_away_total", "Requests for a place or a relay that found no room.",
                real(hub.turnedAway)),
        bothWays("stockade_network_bytes_total", "UDP payload on the hub's port.", traffic.bytesIn, traffic.bytesOut),
        bothWays("stockade_network_datagrams_total", "Datagrams on the hub's port.", traffic.datagramsIn,
                 traffic.datagramsOut),
    };
}

} // namespace

HubMonitor::HubMonitor(Endpoint address)
    : startedAt_(static_cast<double>(std::time(nullptr))),
      server_(address, {{"/healthz", [this] { return healthPage(heartbeat_); }},
                        {"/metrics", [this] { return metricsPage(metrics()); }}}) {}

void HubMonitor::report(const HubFigures& figures, const LinkTraffic& traffic, Instant now) {
    heartbeat_.beat(now);
    const std::scoped_lock lock(mutex_);
    figures_ = figures;
    traffic_ = traffic;
}

std::string HubMonitor::metrics() const {
    std::unique_lock lock(mutex_);
    const std::vector<MetricFamily> families = familiesOf(figures_, traffic_);
    lock.unlock();
    const prometheus::TextSerializer serializer;
    return serializer.Serialize(families) + serializer.Serialize(processFamilies(startedAt_));
}

} // namespace stockade
