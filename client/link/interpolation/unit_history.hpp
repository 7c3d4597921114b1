#pragma once

#include "shared/protocol/snapshots/snapshot.hpp"

#include <array>

namespace stockade {

/// The last few states of one unit, and its state at any moment between them.
class UnitHistory {
public:
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] bool young() const { return count_ <= 4; }
    [[nodiscard]] const UnitState& newest() const { return sample(0).state; }
    [[nodiscard]] Tick newestTick() const { return sample(0).tick; }
    /// Whether its last two positions differ. If not, it is taken to stand still for as long as snapshots leave it out.
    [[nodiscard]] bool moving() const { return moving_; }

    /// `previousTick` is the tick of the snapshot before this one.
    void add(const UnitState& state, Tick tick, Tick previousTick);

    /// A unit that crowded snapshots skip needs more delay than the rest. This moves its extra delay towards what it
    /// needs, over `elapsed` ticks, and gives the moment at which to draw it.
    [[nodiscard]] double advanceDelay(double renderTick, double elapsed);
    /// Starts a new unit at the delay that it is likely to need.
    void expectDelay(float ticks);
    [[nodiscard]] float extraDelay() const { return extraDelay_; }
    [[nodiscard]] bool existsAt(double tick) const { return tick >= countOf(firstTick_); }
    /// Interpolates between two states, or extrapolates a little past the newest.
    [[nodiscard]] UnitSighting at(double tick) const;

private:
    struct Sample {
        UnitState state;
        Tick tick{};
    };
    static constexpr std::uint32_t length = 16;

    [[nodiscard]] const Sample& sample(std::uint32_t back) const { return samples_[(count_ - 1 - back) % length]; }

    std::uint32_t count_ = 0; ///< Of all samples so far. The ring keeps the last `length`.
    Tick firstTick_{};
    float extraDelay_ = 0;  ///< Ticks.
    float wantedDelay_ = 0; ///< The extra delay that recent gaps between samples call for.
    bool moving_ = false;
    std::array<Sample, length> samples_;
};

} // namespace stockade
