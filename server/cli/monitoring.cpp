#include "server/cli/monitoring.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr std::chrono::milliseconds reportInterval{250};
/// A match that everyone has left is over, for a fleet, once nobody is trying to rejoin it.
constexpr std::chrono::seconds desertedAfter{Seats::heldTicks / ticksPerSecond};

} // namespace

AgonesSettings agonesSettings(const Log& log) {
    return {.port = agonesPortFromEnvironment(),
            .report = [&log](const std::string& line) { log.info("agones", {{"news", line}}); }};
}

Monitoring::Monitoring(HostEnvironment& env) : env_(env) {
    if (env.settings.http) {
        monitor_.emplace(*env.settings.http, heartbeat_);
        env.phaseTimed = [this](std::string_view phase, Duration time) { monitor_->timePhase(phase, time); };
        env.refused = [this](CloseReason reason) { monitor_->countRefusal(reason); };
        env.saveEnded = [this, next = std::move(env.saveEnded)](const std::optional<std::string>& failure) {
            if (failure) ++saveFailures_;
            next(failure);
        };
        env.log.info("serving http", {{"address", toString(monitor_->address())}});
    }
    if (env.settings.agones) {
        agones_.emplace(agonesSettings(env.log), heartbeat_);
        env.matchEnded = [this] {
            holdShutdown(env_.ledger != nullptr); // The match's last gains have only just been written.
            agones_->matchOver();
        };
    }
}

void Monitoring::observe(const Host& host) {
    const Instant now = env_.now();
    heartbeat_.beat(now);
    if (now < reportDue_) return;
    reportDue_ = now + reportInterval;
    if (monitor_) informMonitor(host);
    if (agones_) informAgones(host, now);
}

void Monitoring::informMonitor(const Host& host) {
    const auto& guests = host.guestList().guests();
    LinkQuality mean;
    for (const auto& [peer, guest] : guests) {
        const LinkQuality quality = env_.transport.quality(peer);
        mean.roundTrip += quality.roundTrip / std::ssize(guests);
        mean.loss += quality.loss / static_cast<float>(guests.size());
    }
    monitor_->setReadings({host.status(), host.guestList().spectators(), env_.transport.traffic(), mean, saveFailures_,
                           env_.log.droppedLines(),
                           host.fleet() != nullptr ? std::optional(host.fleet()->healthy()) : std::nullopt,
                           host.snapshotsPerSecond()});
}

void Monitoring::holdShutdown(bool held) {
    if (std::exchange(shutdownHeld_, held) != held) agones_->holdShutdown(held);
}

void Monitoring::informAgones(const Host& host, Instant now) {
    holdShutdown(host.fleet() != nullptr && !host.fleet()->settled());
    std::vector<std::string> players;
    for (const auto& [peer, guest] : host.guestList().guests()) {
        if (guest.plays()) players.push_back(guest.identity);
    }
    if (!players.empty()) lastVisited_ = now;
    if (lastVisited_ && now > *lastVisited_ + desertedAfter) {
        lastVisited_.reset();
        agones_->matchOver();
    }
    if (players != players_) agones_->setPlayers(players_ = std::move(players));
}

} // namespace stockade
