// The director, after that of Left 4 Dead (Booth, 2009).
//
// A night at one pitch is tiring, and a team that is losing has no moment in which to recover. So the director measures
// how hard pressed the team is, and paces the night as build-up, peak and relief. It does so by running the wave's
// clock: on in the build-up, faster while no monster is abroad, and not at all in the peak and the relief. It also
// chooses the lairs of each surge. It never changes what comes, so the forecast stays true.

#pragma once

#include "server/match/night/night_wave.hpp"
#include "server/match/saved_match.hpp"

namespace stockade {

/// One director runs one night.
class Director {
public:
    Director() = default;
    explicit Director(SavedDirector saved) : state_(std::move(saved)) {}

    /// One tick of the night, after the fighting. It adds what it sends to `spawned`, which is by KindId.
    void step(World& world, const NightWave& wave, std::span<int> spawned);

    /// The wave's clock, from 1.
    [[nodiscard]] int age(const World& world) const { return world.now - world.standing.phaseBegan + 1 - state_.lag; }
    [[nodiscard]] const SavedDirector& state() const { return state_; }

private:
    void measureStress(const World& world, const DirectorRules& rules);
    void changePace(const World& world, const DirectorRules& rules);
    void beginSurges(World& world, const NightWave& wave);

    SavedDirector state_;
    // Shares of full health at the last step, once there has been one.
    std::optional<float> teamHealth_;
    std::optional<float> centreHealth_;
};

} // namespace stockade
