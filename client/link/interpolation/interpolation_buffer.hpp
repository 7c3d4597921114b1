#pragma once

#include "client/link/link_figures.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"
#include "shared/world/departed_unit.hpp"

namespace stockade {

/// The recent states of one unit.
class Track {
public:
    [[nodiscard]] bool vacant() const { return count_ == 0; }
    [[nodiscard]] const UnitState& newest() const { return sample(0).state; }
    [[nodiscard]] Tick newestTick() const { return sample(0).tick; }
    /// One that is not is taken to stay as it is for as long as snapshots leave it out.
    [[nodiscard]] bool moving() const { return moving_; }

    /// Asks the processor for the samples that add() and at() will use. GCC drops such a call unless it is inlined.
    [[gnu::always_inline]] void prefetch() const {
        __builtin_prefetch(&sample(length - 1).tick);
        __builtin_prefetch(&sample(0));
        __builtin_prefetch(&sample(2));
    }
    /// `before` is the tick of the snapshot before this one, and `snapshot` counts those taken.
    void add(const UnitState& state, Tick tick, Tick before, std::uint32_t snapshot);

    /// A unit that crowded snapshots skip is drawn further back than the rest. This gives its own moment.
    [[nodiscard]] double keepUp(double renderTick, double elapsed);
    [[nodiscard]] bool existsAt(double tick) const { return tick >= countOf(first_); }
    [[nodiscard]] UnitSighting at(double tick) const;

private:
    struct Sample {
        UnitState state;
        Tick tick{};
    };
    static constexpr std::uint32_t length = 16;

    [[nodiscard]] const Sample& sample(std::uint32_t back) const { return samples_[(count_ - 1 - back) % length]; }

    std::uint32_t count_ = 0;
    std::uint32_t lastSnapshot_ = 0;
    Tick first_{};
    float lag_ = 0; ///< Ticks, as is the next.
    float wantedLag_ = 0;
    bool moving_ = false;
    std::array<Sample, length> samples_;
};

/// One frame's units, and what it took to draw them.
struct Drawn {
    std::vector<UnitSighting> units;
    std::uint64_t extrapolated = 0;
};

/// The units that a client knows of, between snapshots and frames.
class Tracks {
public:
    /// Gives how many of its updates changed a unit.
    std::size_t take(const Snapshot& snapshot, bool restarted);

    /// Leaves out the character and the shots of a `predicted` player. Adds the units whose end it passes to
    /// `departed`.
    void draw(double renderTick, PlayerId predicted, Drawn& drawn, std::vector<DepartedUnit>& departed);

    /// The newest state of the predicted player's character, as of the last draw().
    [[nodiscard]] const UnitState& predictedCharacter() const { return predictedCharacter_; }
    /// Counts the units in a view, and adds the age of each moving one's newest state.
    int survey(Box view, double arrivingTick, Histogram& stalenessMs) const;

private:
    struct Leaver {
        Track track;
        Tick gone{};
        Fate fate = Fate::OutOfView;
    };

    void retire(Track& track, Fate fate, Tick tick);

    std::vector<Track> present_; ///< By slot.
    std::vector<Leaver> leavers_;
    UnitState predictedCharacter_;
    Tick newest_{};
    std::uint32_t snapshots_ = 0;
    double lastDrawn_ = 0;
};

} // namespace stockade
