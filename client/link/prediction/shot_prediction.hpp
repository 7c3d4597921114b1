#pragma once

#include "shared/world/departed_unit.hpp"
#include "shared/world/scene.hpp"

namespace stockade {

/// One's own shots, which leave the bow at once and fly among the units as they are drawn. The server judges a shot
/// against that same moment, so what is seen to hit does. Its own copies, a round trip behind, are not shown.
class OwnShots {
public:
    void loose(const Weapon& weapon, const PlayerMotion& from, PlayerId player);
    /// Adds those that end to `departed`.
    void fly(float seconds, const Scene& scene, std::vector<DepartedUnit>& departed);
    void draw(std::vector<UnitSighting>& units) const;

private:
    struct Shot {
        UnitSighting unit;
        float range = 0; ///< Left.
        std::size_t targets = 1;
        bool bursts = false;
        std::vector<Serial> hit;
    };
    enum class Flight : std::uint8_t { Goes, Hit, Spent };

    static Flight advance(Shot& shot, float seconds, const Scene& scene, float widestBody);

    std::vector<Shot> shots_;
    std::uint32_t lastSerial_ = 0; ///< They count down from the top, far from the server's.
};

} // namespace stockade
