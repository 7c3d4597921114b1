#include "server/host/sessions/seats.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

bool hasEnded(const Standing& standing) {
    return standing.outcome != Outcome::Running || standing.night > standing.lastNight;
}

} // namespace

Seats::Seats(Match& match, std::span<const SavedSeat> saved, std::vector<AbsentPlayer> absent)
    : match_(match), absent_(std::make_move_iterator(absent.begin()), std::make_move_iterator(absent.end())),
      phase_(match.standing().phase), ended_(hasEnded(match.standing())) {
    for (const RosterEntry& entry : match.roster()) {
        const auto owner = std::ranges::find(saved, entry.id, &SavedSeat::player);
        if (owner != saved.end()) seats_[owner->identity] = {entry.id, entry.name, match.now(), entry.tally};
    }
}

const Seats::Seat& Seats::take(const std::string& identity, const std::string& name, int most) {
    if (const auto held = seats_.find(identity); held != seats_.end()) {
        Seat& seat = held->second;
        seat.awaySince.reset();
        match_.setAway(seat.player, false);
        match_.rename(seat.player, seat.name = name);
        return seat;
    }
    if (std::ssize(seats_) >= most) vacateLongestAway();
    const auto returning = std::ranges::find(absent_, identity, &AbsentPlayer::identity);
    if (returning == absent_.end()) return seats_[identity] = {match_.join(name), name};
    SavedPlayer character = std::move(returning->character);
    absent_.erase(returning);
    character.name = name;
    return seats_[identity] = {.player = match_.rejoin(character), .name = name, .credited = character.tally};
}

bool Seats::hasCharacter(const std::string& identity) const {
    return seats_.contains(identity) || std::ranges::count(absent_, identity, &AbsentPlayer::identity) > 0;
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

void Seats::vacate(const std::string& identity) {
    auto seat = seats_.extract(identity);
    absent_.push_back({std::move(seat.key()), match_.leave(seat.mapped().player)});
    if (absent_.size() > mostAbsent) absent_.pop_front();
}

void Seats::vacateLongestAway() {
    const auto awaySince = [](const auto& entry) { return entry.second.awaySince.value_or(Tick{UINT32_MAX}); };
    const auto longest = std::ranges::min_element(seats_, {}, awaySince);
    if (longest == seats_.end() || !longest->second.awaySince) return;
    creditTallies();
    vacate(longest->first);
}

void Seats::update() {
    const Standing& standing = match_.standing();
    if (std::exchange(phase_, standing.phase) == Phase::Night && standing.phase == Phase::Day) {
        creditPresent(standing.night - 1, false);
    }
    if (!ended_ && hasEnded(standing)) {
        ended_ = true;
        creditPresent(standing.outcome == Outcome::Won ? standing.night : 0, true);
    }
    if (countOf(match_.now()) % ticksPerSecond != 0) return;
    std::vector<std::string> lapsed;
    for (const auto& [identity, seat] : seats_) {
        if (seat.awaySince && match_.now() - *seat.awaySince >= heldTicks) lapsed.push_back(identity);
    }
    // Once for all of them, since a whole crowd may lapse in the same second.
    if (!lapsed.empty()) creditTallies();
    for (const std::string& identity : lapsed) vacate(identity);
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
