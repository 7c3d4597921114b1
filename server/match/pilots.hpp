#pragma once

#include "server/sim/state/world.hpp"
#include "shared/pilot/pilot.hpp"

#include <functional>

namespace stockade {

/// The computer players of a match. Each is shown what a client in its seat would see.
class Allies {
public:
    explicit Allies(std::uint64_t seed);

    /// Seats a new one.
    Player& add(World& world);
    /// Takes over a seat.
    void adopt(const World& world, Player& player);

    void play(World& world, const Density& density, const std::function<void(PlayerId, const Order&)>& order);

private:
    struct Ally {
        PlayerId id;
        Pilot pilot;
    };

    std::uint64_t seed_;
    std::shared_ptr<Wayfinder> wayfinder_;
    std::vector<Ally> allies_;
    std::vector<UnitSighting> seen_;
};

} // namespace stockade
