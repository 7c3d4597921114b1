#include "server/host/sessions/seats.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

bool hasEnded(const Standing& standing) {
    return standing.outcome != Outcome::Running || standing.night > standing.lastNight;
}

} // namespace

Seats::Seats(Match& match, std::span<const SavedSeat> saved)
    : match_(match), phase_(match.standing().phase), ended_(hasEnded(match.standing())) {
    for (const RosterEntry& entry : match.roster()) {
        const auto owner = std::ranges::find(saved, entry.id, &SavedSeat::player);
        if (owner != saved.end()) seats_[owner->identity] = {entry.id, entry.name, match.now(), entry.tally};
    }
}

const Seats::Seat& Seats::take(const std::string& identity, const std::string& name, int most) {
    if (const auto held = seats_.find(identity); held != seats_.end()) {
        held->second.awaySince.reset();
        match_.setAway(held->second.player, false);
        return held->second;
    }
    if (std::ssize(seats_) >= most) giveUpLongestAway();
    return seats_[identity] = {match_.join(name), name};
}

void Seats::hold(const std::string& identity) {
    Seat& seat = seats_.at(identity);
    seat.awaySince = match_.now();
    match_.setAway(seat.player, true);
}

void Seats::giveUp(const std::string& identity) {
    const auto seat = seats_.find(identity);
    if (seat == seats_.end()) return;
    creditTallies();
    match_.leave(seat->second.player);
    seats_.erase(seat);
}

void Seats::giveUpLongestAway() {
    const auto awaySince = [](const auto& entry) { return entry.second.awaySince.value_or(Tick{UINT32_MAX}); };
    const auto longest = std::ranges::min_element(seats_, {}, awaySince);
    if (longest != seats_.end() && longest->second.awaySince) giveUp(longest->first);
}

void Seats::follow() {
    const Standing& standing = match_.standing();
    if (std::exchange(phase_, standing.phase) == Phase::Night && standing.phase == Phase::Day) {
        creditPresent(standing.night - 1, false);
    }
    if (!ended_ && hasEnded(standing)) {
        ended_ = true;
        creditPresent(standing.outcome == Outcome::Won ? standing.night : 0, true);
    }
    if (countOf(match_.now()) % ticksPerSecond != 0) return;
    const auto lapsed = [&](const auto& entry) {
        return entry.second.awaySince && match_.now() - *entry.second.awaySince >= heldTicks;
    };
    if (std::ranges::none_of(seats_, lapsed)) return;
    // Once for all of them, since a whole crowd may lapse in the same second.
    creditTallies();
    for (const auto& entry : seats_) {
        if (lapsed(entry)) match_.leave(entry.second.player);
    }
    std::erase_if(seats_, lapsed);
}

void Seats::creditPresent(int night, bool matchEnded) {
    const Standing& standing = match_.standing();
    for (const auto& [identity, seat] : seats_) {
        if (seat.awaySince) continue;
        const bool won =
            standing.mode == Mode::Versus ? standing.winner == seat.player : standing.outcome == Outcome::Won;
        gains_.push_back({identity, seat.name, matchEnded ? 1 : 0, matchEnded && won ? 1 : 0, night});
    }
}

void Seats::creditTallies() {
    std::vector<Tally> tallies(maxPlayers);
    for (const RosterEntry& entry : match_.roster()) tallies[rowOf(entry.id)] = entry.tally;
    for (auto& [identity, seat] : seats_) {
        const Tally& now = tallies[rowOf(seat.player)];
        const Tally before = std::exchange(seat.credited, now);
        if (now == before) continue;
        gains_.push_back({.identity = identity,
                          .name = seat.name,
                          .score = now.score - before.score,
                          .kills = now.kills - before.kills,
                          .deaths = now.deaths - before.deaths});
    }
}

std::vector<SavedSeat> Seats::saved() const {
    std::vector<SavedSeat> saved;
    saved.reserve(seats_.size());
    for (const auto& [identity, seat] : seats_) saved.push_back({seat.player, identity});
    return saved;
}

std::vector<PlayerRecord> Seats::takeGains() {
    creditTallies();
    return std::exchange(gains_, {});
}

} // namespace stockade
