#include "server/host/sessions/seats.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {
namespace {

bool hasEnded(const Standing& standing) {
    return standing.outcome != Outcome::Running || standing.night > standing.lastNight;
}

} // namespace

Seats::Seats(const Match& match, std::span<const SavedSeat> saved, std::vector<AbsentPlayer> absent)
    : match_(match), absent_(std::make_move_iterator(absent.begin()), std::make_move_iterator(absent.end())),
      phase_(match.standing().phase), ended_(hasEnded(match.standing())) {
    for (const RosterEntry& entry : match.roster()) {
        taken_.set(rowOf(entry.id));
        names_.add(entry.name);
        const auto owner = std::ranges::find(saved, entry.id, &SavedSeat::player);
        if (owner != saved.end()) seats_[owner->identity] = {entry.id, entry.name, match.now(), entry.tally};
    }
}

const Seats::Seat& Seats::take(const std::string& identity, const std::string& name, int most) {
    names_.add(name);
    if (const auto held = seats_.find(identity); held != seats_.end()) {
        Seat& seat = held->second;
        seat.awaySince.reset();
        names_.remove(std::exchange(seat.name, name));
        commands_.push_back({seat.player, SetAway{false}});
        commands_.push_back({seat.player, Rename{name}});
        return seat;
    }
    if (std::ssize(seats_) >= most) vacateLongestAway();
    Join join{name};
    if (const auto back = std::ranges::find(absent_, identity, &AbsentPlayer::identity); back != absent_.end()) {
        join.character = std::move(back->character);
        absent_.erase(back);
    }
    assert(!taken_.all());
    std::size_t free = 0;
    while (taken_[free]) ++free;
    taken_.set(free);
    const auto player = static_cast<PlayerId>(free);
    commands_.push_back({player, join});
    const Tally credited = join.character ? join.character->tally : Tally{};
    return seats_[identity] = {.player = player, .name = name, .credited = credited, .joining = std::move(join)};
}

std::vector<SeatCommand> Seats::takeCommands() {
    const auto isJoin = [](const SeatCommand& command) { return std::holds_alternative<Join>(command.what); };
    if (std::ranges::any_of(commands_, isJoin)) {
        for (auto& [identity, seat] : seats_) seat.joining.reset();
    }
    return std::exchange(commands_, {});
}

void Seats::freeSeat(const Seat& seat) {
    taken_.reset(rowOf(seat.player));
    names_.remove(seat.name);
    commands_.push_back({seat.player, Leave{}});
}

bool Seats::isNameTaken(std::string_view name, const std::string& identity) const {
    const auto own = seats_.find(identity);
    return names_.clashWith(name, own != seats_.end() ? own->second.name : std::string_view());
}

bool Seats::hasCharacter(const std::string& identity) const {
    return seats_.contains(identity) || std::ranges::count(absent_, identity, &AbsentPlayer::identity) > 0;
}

void Seats::hold(const std::string& identity) {
    Seat& seat = seats_.at(identity);
    seat.awaySince = match_.now();
    commands_.push_back({seat.player, SetAway{}});
}

void Seats::giveUp(const std::string& identity) {
    const auto seat = seats_.find(identity);
    if (seat == seats_.end()) return;
    creditTallies();
    freeSeat(seat->second);
    seats_.erase(seat);
}

void Seats::vacate(const std::string& identity) {
    auto entry = seats_.extract(identity);
    const Seat& seat = entry.mapped();
    std::optional<SavedPlayer> character = seat.joining ? seat.joining->character : match_.save(seat.player);
    freeSeat(seat);
    if (character) absent_.push_back({std::move(entry.key()), std::move(*character)});
    if (absent_.size() > maxAbsent) absent_.pop_front();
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
        const bool won = standing.features.rivals ? standing.winner == seat.player : standing.outcome == Outcome::Won;
        gains_.push_back({identity, seat.name, matchEnded ? 1 : 0, matchEnded && won ? 1 : 0, night});
    }
}

void Seats::creditTallies() {
    std::vector<Tally> tallies(maxPlayers);
    for (const RosterEntry& entry : match_.roster()) tallies[rowOf(entry.id)] = entry.tally;
    for (auto& [identity, seat] : seats_) {
        if (seat.joining) continue;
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
