#pragma once

#include "shared/world/view/departed_unit.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade {

/// The player's own shots, which leave the bow at once and fly among the units as they are drawn. With lag compensation
/// the server judges a shot against that same moment, so a shot that is seen to hit does. The server's copies of these
/// shots, a round trip behind, are not drawn.
class ShotPrediction {
public:
    void fire(const Weapon& weapon, int extraTargets, const PlayerMotion& from, PlayerId player);
    /// Moves the shots on, and adds those that hit or fall to `departed`.
    void fly(float seconds, const Scene& scene, std::vector<DepartedUnit>& departed);
    void appendTo(std::vector<UnitSighting>& units) const;

private:
    struct Shot {
        UnitSighting unit;
        float range = 0; ///< Pixels still to fly.
        std::size_t targets = 1;
        bool bursts = false;
        std::optional<Mover> mover; ///< Which tiles stop it, from its first stride on.
        std::vector<Serial> hit;
    };
    enum class Flight : std::uint8_t { Flying, Hit, Spent };

    static Flight advance(Shot& shot, float seconds, const Scene& scene, float widestBody);

    std::vector<Shot> shots_;
    std::uint32_t lastSerial_ = 0; ///< Serials count down from the largest, so that they never meet the server's.
};

} // namespace stockade
