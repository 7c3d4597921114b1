#include "server/cli/lookout.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr std::chrono::milliseconds reportInterval{250};
/// A match that everyone has left is over, for a fleet, once nobody is trying to rejoin it.
constexpr std::chrono::seconds desertedAfter{Seats::heldTicks / ticksPerSecond};

} // namespace

Lookout::Lookout(Environs& around) : around_(around) {
    if (around.settings.http) {
        monitor_.emplace(*around.settings.http, heartbeat_);
        around.phaseTimed = [this](std::string_view phase, Duration time) { monitor_->timePhase(phase, time); };
        around.refused = [this](CloseReason reason) { monitor_->countRefusal(reason); };
        around.log.info("serving http", {{"address", toString(monitor_->address())}});
    }
    if (around.settings.agones) {
        const auto report = [&log = around.log](const std::string& line) { log.info("agones", {{"news", line}}); };
        agones_.emplace(AgonesSettings{.port = agonesPortFromEnvironment(), .report = report}, heartbeat_);
        around.matchEnded = [this] { agones_->matchOver(); };
    }
}

void Lookout::observe(const Host& host) {
    const Instant now = around_.now();
    heartbeat_.beat(now);
    if (now < reportDue_) return;
    reportDue_ = now + reportInterval;
    if (monitor_) informMonitor(host);
    if (agones_) informAgones(host.lobby(), now);
}

void Lookout::informMonitor(const Host& host) {
    const auto& guests = host.lobby().guests();
    LinkQuality mean;
    for (const auto& [peer, guest] : guests) {
        const LinkQuality quality = around_.transport.quality(peer);
        mean.roundTrip += quality.roundTrip / std::ssize(guests);
        mean.loss += quality.loss / static_cast<float>(guests.size());
    }
    monitor_->publish({host.status(), host.lobby().spectators(), around_.transport.traffic(), mean});
}

void Lookout::informAgones(const Lobby& lobby, Instant now) {
    std::vector<std::string> players;
    for (const auto& [peer, guest] : lobby.guests()) {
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
