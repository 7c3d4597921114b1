#include "shared/net/paths/migration.hpp"

#include <algorithm>

namespace stockade {
namespace {

using namespace std::chrono_literals;

/// QUIC's limit on what an unproven address is sent, for each byte that came from it.
constexpr std::size_t amplification = 3;

/// Seven snapshots in a row, which chance seldom loses.
constexpr Duration worryingSilence = 250ms;
/// By now the route has missed a ping as well, so a worse one is better than none.
constexpr Duration deadSilence = 450ms;
/// Longer than ENet leaves between its pings.
constexpr Duration complaintAfter = 700ms;
constexpr Duration searchInterval = 100ms;
/// After so long it is likelier that the server is gone, and its hub should not be asked so often.
constexpr Duration longSilence = 2s;
constexpr Duration slowSearchInterval = 500ms;
constexpr Duration longestUpgradeInterval = 10s;

std::uint64_t relayOf(const Route& route) { return static_cast<std::uint64_t>(route.relay); }

} // namespace

std::optional<path::Challenge> RouteValidator::challengeStray(const Route& route, std::size_t bytes, Instant now) {
    if (amplification * bytes < path::challengeBytes || !strays_.take(now)) return std::nullopt;
    return challengeFor(route, now);
}

std::optional<path::Challenge> RouteValidator::challengePing(const Route& route, Instant now) {
    if (!pings_.take(now)) return std::nullopt;
    return challengeFor(route, now);
}

path::Challenge RouteValidator::challengeFor(const Route& route, Instant now) const {
    return {cookies_.make<std::uint64_t>(route.remote, now, relayOf(route))};
}

bool RouteValidator::proves(const PathCipher::Opened& opened, const Route& route, Instant now) const {
    const auto* response = std::get_if<path::Response>(&opened.frame);
    return response != nullptr && opened.newest &&
           cookies_.isValid(response->cookie, route.remote, now, relayOf(route));
}

bool RouteValidator::complaintDue(Instant lastHeard, Instant now) {
    return now - lastHeard >= complaintAfter && complaints_.take(now);
}

RouteSelector::RouteSelector(const Route& first, Instant now) : current_(first), lastHeard_(now), lastSearch_(now) {}

void RouteSelector::noteHeard(const Route& from, Instant now) {
    if (from == current_) lastHeard_ = now;
}

void RouteSelector::noteUnheard(Instant now) {
    if (!unheardSince_) unheardSince_ = now - worryingSilence;
}

Duration RouteSelector::silenceAt(Instant now) const { return now - std::min(lastHeard_, unheardSince_.value_or(now)); }

bool RouteSelector::searchDue(Instant now) {
    const Duration silence = silenceAt(now);
    if (silence >= worryingSilence) {
        if (now - lastSearch_ < (silence < longSilence ? searchInterval : slowSearchInterval)) return false;
    } else if (current_.relayed() && now - lastSearch_ >= upgradeInterval_) {
        upgradeInterval_ = std::clamp(upgradeInterval_ * 3 / 2, searchInterval, longestUpgradeInterval);
    } else {
        return false;
    }
    lastSearch_ = now;
    return true;
}

std::vector<Route> RouteSelector::routesToPing(const RouteFinder& finder, Instant now) const {
    std::vector<Route> routes = finder.routes();
    const bool working = silenceAt(now) < worryingSilence && finder.knows(current_);
    if (working) std::erase_if(routes, [&](const Route& route) { return route.relayed() || !current_.relayed(); });
    return routes;
}

bool RouteSelector::choose(const Route& challenged, const RouteFinder& finder, Instant now) {
    const bool better = current_.relayed() && (!challenged.relayed() || !finder.knows(current_));
    if (challenged != current_) {
        if (!finder.knows(challenged) || !(better || silenceAt(now) >= deadSilence)) return false;
        current_ = challenged;
        upgradeInterval_ = {};
    }
    lastHeard_ = now;
    unheardSince_.reset();
    return true;
}

} // namespace stockade
