#include "server/ops/metrics.hpp"

#include "server/ops/metric_families.hpp"
#include "shared/text/player_text.hpp"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <ctime>

namespace stockade {
namespace {

/// In seconds. The bound at 16.7 ms separates the ticks that fit their time from those that do not.
const prometheus::Histogram::BucketBoundaries tickBuckets{0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002,
                                                          0.004,   0.008,  0.0167,  0.0333, 0.1,   1};

double secondsOf(Duration time) { return std::chrono::duration<double>(time).count(); }

std::vector<MetricFamily> familiesOf(const ServerReadings& readings) {
    const auto& [status, spectators, traffic, quality, saveFailures, logLinesDropped, ledgerUp, snapshotsPerSecond] =
        readings;
    std::vector<MetricFamily> families{
        gauge("stockade_info", "What the server is and plays, in its labels.", 1,
              {{"version", status.version},
               {"name", cleanChat(status.name)},
               {"map", cleanChat(status.map)},
               {"mode", status.mode}}),
        gauge("stockade_players", "Players connected now.", status.players),
        gauge("stockade_max_players", "Players that the server has room for.", status.maxPlayers),
        gauge("stockade_spectators", "Spectators connected now.", spectators),
        gauge("stockade_creatures", "Living creatures.", status.creatures),
        gauge("stockade_night", "The night that the match has reached.", status.night),
        gauge("stockade_wood", "The team's stock of wood.", status.wood),
        gauge("stockade_match_tick", "The tick of the match, which stands still while it is paused.", status.tick),
        gauge("stockade_snapshots_per_second", "The most that each client is sent. It falls under load.",
              snapshotsPerSecond),
        counter("stockade_late_ticks_total", "Ticks that finished after the next was due.", status.lateTicks),
        counter("stockade_save_failures_total", "Saves that could not be written.", static_cast<double>(saveFailures)),
        counter("stockade_log_lines_dropped_total",
                "Log lines lost because the log was not read or could not be written.",
                static_cast<double>(logLinesDropped)),
        bothWays("stockade_network_bytes_total", "UDP payload on the game port.", traffic.bytesIn, traffic.bytesOut),
        bothWays("stockade_network_datagrams_total", "Datagrams on the game port.", traffic.datagramsIn,
                 traffic.datagramsOut),
        gauge("stockade_loss_ratio", "Share of recent input that was lost, as a mean over clients.", quality.loss),
        gauge("stockade_round_trip_seconds", "Round trip, as a mean over clients.", secondsOf(quality.roundTrip)),
    };
    if (ledgerUp) {
        families.push_back(gauge("stockade_ledger_up",
                                 "Whether the fleet's ledger is reached, and stores what it is sent.",
                                 *ledgerUp ? 1 : 0));
    }
    return families;
}

} // namespace

struct Metrics::Recorded {
    prometheus::Registry registry;
    prometheus::Family<prometheus::Histogram>& tickTimes =
        prometheus::BuildHistogram()
            .Name("stockade_tick_seconds")
            .Help("Time taken by each phase of a tick. The phase \"total\" is the whole tick.")
            .Register(registry);
    prometheus::Family<prometheus::Counter>& refusals = prometheus::BuildCounter()
                                                            .Name("stockade_refusals_total")
                                                            .Help("Clients turned away or thrown out.")
                                                            .Register(registry);
    /// Each phase's histogram. Looking it up in the family would allocate, and take a lock that a scrape holds.
    std::map<std::string, prometheus::Histogram*, std::less<>> phases;
    double startedAt = static_cast<double>(std::time(nullptr));

    prometheus::Counter& refusalsFor(CloseReason reason) {
        return refusals.Add({{"reason", std::string(nameOf(reason))}});
    }
};

Metrics::Metrics() : recorded_(std::make_unique<Recorded>()) {
    // Prometheus sees no increase in a counter that first appears at 1.
    using enum CloseReason;
    for (const CloseReason reason : {Full, Kicked, Banned, NotAllowed, Malformed, TooFast, TooSlow, WrongPassword,
                                     TooManyAttempts, OtherVersion}) {
        recorded_->refusalsFor(reason);
    }
    recorded_->tickTimes.Add({{"phase", "total"}}, tickBuckets);
}

Metrics::~Metrics() = default;

void Metrics::timePhase(std::string_view phase, Duration time) {
    auto known = recorded_->phases.find(phase);
    if (known == recorded_->phases.end()) {
        const std::string name(phase);
        known = recorded_->phases.emplace(name, &recorded_->tickTimes.Add({{"phase", name}}, tickBuckets)).first;
    }
    known->second->Observe(secondsOf(time));
}

void Metrics::countRefusal(CloseReason reason) { recorded_->refusalsFor(reason).Increment(); }

std::string Metrics::text(const ServerReadings& readings) const {
    const prometheus::TextSerializer serializer;
    return serializer.Serialize(familiesOf(readings)) + serializer.Serialize(recorded_->registry.Collect()) +
           serializer.Serialize(processFamilies(recorded_->startedAt));
}

} // namespace stockade
