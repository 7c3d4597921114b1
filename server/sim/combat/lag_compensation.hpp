#pragma once

// Lag compensation.
//
// A client draws other units about 100 ms in the past, so a blow that lands on its screen would miss on the server.
// Each attack therefore names the moment that was on screen, and is judged against the positions recorded here.
// Units are indexed by where they are now, so the search for victims is widened by how far any has gone since.

#include "server/sim/state/unit.hpp"
#include "server/sim/worker_pool.hpp"

#include <array>

namespace stockade {

/// Where every unit has lately been, so that an attack can be judged against what its player saw.
class PositionHistory {
public:
    static constexpr int longestRewind = 24;

    void record(const Table<Unit>& units, Tick now, WorkerPool& workers);
    /// The present position if that moment was not recorded.
    [[nodiscard]] Vec2 positionOf(const Unit& unit, float ticksAgo) const;
    /// At least as far as any unit went from then to the last record, short of being put somewhere else.
    [[nodiscard]] float farthestSince(float ticksAgo) const;

private:
    struct Step {
        Vec2 position;
        Serial serial{};
    };
    static constexpr std::uint32_t length = 32;

    std::array<std::vector<Step>, length> frames_; ///< By tick, and then by the index of the unit's handle.
    std::array<float, length> strides_{};          ///< By tick: the farthest that a unit went to get there.
    std::vector<float> batchStrides_;              ///< The square of that for each worker's share, while recording.
    Tick latest_{};
    int recorded_ = 0; ///< Ticks in a row, up to the latest.
};

} // namespace stockade
