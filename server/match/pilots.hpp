#pragma once

#include "server/match/match.hpp"
#include "shared/pilot/pilot.hpp"

namespace stockade {

/// Plays the computer's seats of a match. Each pilot is shown what a client in its seat would see, and answers as a
/// client does, with an input and perhaps an order.
///
/// If each of a thousand weighed all the others, they would cost the square of their number. So with more than a squad
/// of them, each is shown only the nearest foes, and of the roster only its own squad, the first pilot and some people.
class Pilots {
public:
    static constexpr std::size_t squadSize = 16;

    explicit Pilots(const Match& match);

    /// Adds each pilot's move for the match's next tick to `input`.
    [[nodiscard]] TickInput play(const Match& match, TickInput input = {});

    [[nodiscard]] int count() const { return static_cast<int>(seats_.size()); }

private:
    struct PilotedSeat {
        PlayerId id;
        Pilot pilot;
    };

    /// Gives the roster as the pilot in that row of seats_ knows it.
    [[nodiscard]] std::span<const RosterEntry> look(const Match& match, std::size_t row, Vec2 from);

    std::vector<PilotedSeat> seats_;
    std::vector<UnitSighting> seen_;
    // These are read once in a tick, by the first who looks.
    std::vector<RosterEntry> roster_;
    std::vector<RosterEntry> known_; ///< The part of it that is shown to the squad whose first row is `squad_`.
    std::vector<PlayerId> people_;
    std::optional<std::size_t> squad_;
};

} // namespace stockade
