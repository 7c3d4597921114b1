#pragma once

#include "server/match/match.hpp"
#include "server/store/store.hpp"

#include <map>

namespace stockade {

/// Whose each character in a match is, by identity, and what each has earned since the last save.
class Seats {
public:
    /// In ticks, so a paused match keeps its players' characters for as long as it is paused.
    static constexpr int heldTicks = 120 * ticksPerSecond;

    struct Seat {
        PlayerId player = PlayerId::None;
        std::string name;
        std::optional<Tick> awaySince;
        Tally credited; ///< How much of the player's tally is in their record already.
    };

    /// The `saved` seats of a resumed match start away.
    Seats(Match& match, std::span<const SavedSeat> saved);

    /// The identity's own character if it is still held, or else a new one with that name. Past `most` seats, those
    /// that have been empty longest are given up.
    const Seat& take(const std::string& identity, const std::string& name, int most);
    /// Keeps the character for a while.
    void hold(const std::string& identity);
    void giveUp(const std::string& identity);
    /// Call it after each step: gives up what has been held too long, and notes nights survived and matches ended.
    void follow();

    [[nodiscard]] const std::map<std::string, Seat>& all() const { return seats_; }
    [[nodiscard]] std::vector<SavedSeat> saved() const;
    /// What is to be added to the records since the last call.
    [[nodiscard]] std::vector<PlayerRecord> takeGains();

private:
    void creditTallies();
    void creditPresent(int night, bool matchEnded);
    void giveUpLongestAway();

    Match& match_;
    std::map<std::string, Seat> seats_;
    std::vector<PlayerRecord> gains_;
    Phase phase_;
    bool ended_; ///< Stays true through endless play, so that a match counts once.
};

} // namespace stockade
