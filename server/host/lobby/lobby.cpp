#include "server/host/lobby/lobby.hpp"

#include <algorithm>

namespace stockade {

void Lobby::enter(PlayerId player, bool host) {
    players_[player] = {.ready = false};
    if (host) host_ = player;
}

void Lobby::answer(PlayerId player, LobbyReady answer) {
    if (const auto found = players_.find(player); found != players_.end()) found->second = answer;
}

int Lobby::people() const {
    return static_cast<int>(std::ranges::count_if(players_, [](const auto& entry) { return !entry.second.bot; }));
}

void Lobby::update(Instant now) {
    if (!open_) return;
    const bool hostAgrees = !hosted_ || people() == 0 || (players_.contains(host_) && players_.at(host_).ready);
    const auto ready = std::ranges::count_if(players_, [](const auto& entry) { return entry.second.ready; });
    const auto run = [&](std::optional<Instant>& end, bool running, Duration wait) {
        end = running && ready > 0 && hostAgrees ? std::optional(end.value_or(now + wait)) : std::nullopt;
    };
    run(countdowns_[0], true, anyReadyWait);
    run(countdowns_[1], 2 * ready >= std::ssize(players_), halfReadyWait);
    run(countdowns_[2], ready == std::ssize(players_), people() > 0 ? Duration(allReadyWait) : Duration::zero());
    if (const std::optional<Instant> end = deadline(); end && now >= *end) close();
}

std::optional<Instant> Lobby::deadline() const {
    std::optional<Instant> first;
    for (const std::optional<Instant>& end : countdowns_) {
        if (end && (!first || *end < *first)) first = end;
    }
    return first;
}

LobbyState Lobby::state(Instant now) const {
    if (!open_) return {};
    LobbyState state{.open = true, .host = host_};
    if (const std::optional<Instant> end = deadline()) {
        state.secondsLeft = std::max(0, static_cast<int>(std::chrono::ceil<std::chrono::seconds>(*end - now).count()));
    }
    for (const auto& [player, answer] : players_) {
        if (answer.ready) state.ready.push_back(player);
    }
    return state;
}

} // namespace stockade
