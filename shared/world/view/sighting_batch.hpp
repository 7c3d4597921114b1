#pragma once

#include "shared/math/lanes.hpp"
#include "shared/world/view/sightings.hpp"

#include <functional>

namespace stockade {

/// Up to 64 UnitSightings, field by field (see lanes.hpp). The lanes from `count` on hold earlier ones, or zeros.
struct SightingBatch {
    std::size_t count = 0;
    Lanes<Serial> serial{};
    Lanes<std::uint32_t> index{};
    Lanes<float> x{};
    Lanes<float> y{};
    Lanes<float> facing{};
    Lanes<float> health{};
    Lanes<PlayerId> player{};
    Lanes<KindId> kind{};
    Lanes<State> state{};
    Lanes<std::uint8_t> attacks{};
    Lanes<std::uint8_t> flags{};

    [[nodiscard]] UnitSighting operator[](std::size_t lane) const {
        return {.serial = serial[lane],
                .index = index[lane],
                .position = {x[lane], y[lane]},
                .facing = facing[lane],
                .health = health[lane],
                .player = player[lane],
                .kind = kind[lane],
                .state = state[lane],
                .attacks = attacks[lane],
                .flags = flags[lane]};
    }

    /// If this fills the batch, it is handed to `take` and emptied.
    template <class Take>
    void add(const UnitSighting& unit, const Take& take) {
        const std::size_t lane = count++;
        serial[lane] = unit.serial;
        index[lane] = unit.index;
        x[lane] = unit.position.x;
        y[lane] = unit.position.y;
        facing[lane] = unit.facing;
        health[lane] = unit.health;
        player[lane] = unit.player;
        kind[lane] = unit.kind;
        state[lane] = unit.state;
        attacks[lane] = unit.attacks;
        flags[lane] = unit.flags;
        if (lane + 1 < laneCount) return;
        take(*this);
        count = 0;
    }
};

using SightingsVisitor = std::function<void(const SightingBatch&)>;

} // namespace stockade
