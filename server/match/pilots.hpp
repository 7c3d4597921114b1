#pragma once

#include "server/match/match.hpp"
#include "shared/pilot/pilot.hpp"

namespace stockade {

/// Plays the computer's seats of a match. Each pilot is shown what a client in its seat would see, and answers as a
/// client does, with an input and perhaps an order.
class Pilots {
public:
    explicit Pilots(const Match& match);

    /// Adds each pilot's move for the match's next tick to `input`.
    [[nodiscard]] TickInput play(const Match& match, TickInput input = {});

    [[nodiscard]] int count() const { return static_cast<int>(seats_.size()); }

private:
    struct PilotedSeat {
        PlayerId id;
        Pilot pilot;
    };

    std::vector<PilotedSeat> seats_;
    std::vector<UnitSighting> seen_;
};

} // namespace stockade
