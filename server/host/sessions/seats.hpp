#pragma once

#include "server/match/match.hpp"
#include "server/store/store.hpp"
#include "shared/text/player_text.hpp"

#include <bitset>
#include <deque>
#include <map>

namespace stockade {

/// Whose each character in a match is, by identity, and what each has earned since the last save. It changes
/// the match only by commands, which wait for the next step.
class Seats {
public:
    /// In ticks, so a paused match keeps its players' characters for as long as it is paused.
    static constexpr int heldTicks = 120 * ticksPerSecond;
    /// After that a character leaves the world, and is remembered until the match ends. Past so many, the one that has
    /// been gone longest is forgotten.
    static constexpr std::size_t maxAbsent = 10'000;

    struct Seat {
        PlayerId player = PlayerId::None;
        std::string name;
        std::optional<Tick> awaySince;
        Tally credited;              ///< How much of the player's tally is in their record already.
        std::optional<Join> joining; ///< Until the match has run it.
    };

    /// The `saved` seats of a resumed match start away.
    Seats(const Match& match, std::span<const SavedSeat> saved, std::vector<AbsentPlayer> absent);

    /// The identity's own character if it has had one in this match, or else a new one; either way with that name.
    /// Past `most` seats, the one that has been empty longest is vacated.
    const Seat& take(const std::string& identity, const std::string& name, int most);
    /// Keeps the character for a while.
    void hold(const std::string& identity);
    /// Takes the character out of the match for good.
    void giveUp(const std::string& identity);
    void order(PlayerId player, const Order& order) { commands_.push_back({player, order}); }

    /// The match must run them before anything else is asked of the seats.
    [[nodiscard]] std::vector<SeatCommand> takeCommands();
    /// Call it after each step: vacates what has been held too long, and notes nights survived and matches ended.
    void update();

    [[nodiscard]] const std::map<std::string, Seat>& all() const { return seats_; }
    /// Those who have been gone longest first.
    [[nodiscard]] const std::deque<AbsentPlayer>& absent() const { return absent_; }
    /// Whether a seat other than the identity's own has the name, or one that looks like it.
    [[nodiscard]] bool isNameTaken(std::string_view name, const std::string& identity) const;
    [[nodiscard]] bool hasCharacter(const std::string& identity) const;
    [[nodiscard]] std::vector<SavedSeat> saved() const;
    /// What is to be added to the records since the last call.
    [[nodiscard]] std::vector<PlayerRecord> takeGains();

private:
    void creditTallies();
    void creditPresent(int night, bool matchEnded);
    void vacateLongestAway();
    void freeSeat(const Seat& seat);
    /// Credit the tallies first.
    void vacate(const std::string& identity);

    const Match& match_;
    std::vector<SeatCommand> commands_;
    std::bitset<maxPlayers> taken_; ///< By seat, the computer's included, as they will be once the commands have run.
    std::map<std::string, Seat> seats_;
    TakenNames names_; ///< Of those seats, and the computer's.
    std::deque<AbsentPlayer> absent_;
    std::vector<PlayerRecord> gains_;
    Phase phase_;
    bool ended_; ///< Stays true through endless play, so that a match counts once.
};

} // namespace stockade
