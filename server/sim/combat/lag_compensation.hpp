// Lag compensation.
//
// A client draws other units about 100 ms in the past, so a blow that lands on its screen would miss on the server.
// Each attack therefore names the moment that was on screen, and is judged against the positions recorded here.
// Only targets are rewound, never the attacker, and by at most 400 ms, which bounds what a false claim can gain.
//
// The spatial grid knows only where units are now, so a search for victims is widened by how far any has gone since.
// This file keeps the history. The rewinds are in weapons.cpp and projectiles.cpp.
#pragma once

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
    /// An upper bound on how far any unit has walked since that moment. Teleports do not count.
    [[nodiscard]] float farthestSince(float ticksAgo) const;

private:
    struct Sample {
        Vec2 position;
        Serial serial{};
    };
    static constexpr std::uint32_t length = 32;

    std::array<std::vector<Sample>, length> frames_; ///< By tick, and then by the index of the unit's handle.
    std::array<float, length> strides_{};            ///< By tick: the farthest that a unit went to get there.
    std::vector<float> batchStrides_;                ///< While recording: the square of that, for each batch.
    Tick latest_{};
    int recorded_ = 0; ///< How many ticks in a row have been recorded, up to the latest.
};

} // namespace stockade
