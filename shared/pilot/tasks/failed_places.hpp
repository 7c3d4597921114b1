#pragma once

#include "shared/world/map/tile.hpp"
#include "shared/world/tick.hpp"

#include <algorithm>
#include <vector>

namespace stockade {

/// A tabu list of the places where a task failed. A pilot avoids them for a while, so that it does not get stuck
/// choosing the same task again.
class FailedPlaces {
public:
    void add(Vec2 place, Tick now) {
        if (places_.size() == most) places_.erase(places_.begin());
        places_.push_back({place, now + ticksIn(20)});
    }
    void expire(Tick now) {
        std::erase_if(places_, [&](const Place& place) { return place.until <= now; });
    }
    [[nodiscard]] bool has(Vec2 spot) const {
        return std::ranges::any_of(places_, [&](const Place& place) { return within(place.at, spot, radius); });
    }

private:
    static constexpr std::size_t most = 64;
    static constexpr float radius = tileSize * 0.9F;

    struct Place {
        Vec2 at;
        Tick until{};
    };
    std::vector<Place> places_;
};

} // namespace stockade
