#pragma once

#include "server/sim/unit.hpp"
#include "server/sim/workers.hpp"

#include <array>

namespace stockade {

/// Where every unit has lately been, so that an attack can be judged against what its player saw.
class Trail {
public:
    static constexpr int longestRewind = 24;
    /// Further than a unit goes in one tick of rewind, dashes included.
    static constexpr float farthestStep = 10;

    void record(const Table<Unit>& units, Tick now, Workers& workers);
    /// The present position if that moment was not recorded.
    [[nodiscard]] Vec2 positionOf(const Unit& unit, float ticksAgo) const;

private:
    struct Step {
        Vec2 position;
        Serial serial{};
    };
    static constexpr std::uint32_t length = 32;

    std::array<std::vector<Step>, length> frames_; ///< By tick, and then by the index of the unit's handle.
    Tick latest_{};
    int recorded_ = 0; ///< Ticks in a row, up to the latest.
};

} // namespace stockade
