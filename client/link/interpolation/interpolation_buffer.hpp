#pragma once

#include "client/link/interpolation/unit_history.hpp"
#include "shared/world/view/departed_unit.hpp"

#include <span>
#include <vector>

namespace stockade {

/// The units of one frame.
struct InterpolatedUnits {
    std::vector<UnitSighting> units;
    std::uint64_t extrapolated = 0; ///< How many of them had no later state to interpolate to.
};

/// The recent states of every unit that a client knows of. Snapshots fill it, and frames sample it.
class InterpolationBuffer {
public:
    /// Gives how many of the snapshot's updates changed a unit. If it has `restarted`, all units known before it leave.
    std::size_t add(const Snapshot& snapshot, bool restarted);

    /// Replaces `frame` with the units at the render time, except for the character and shots of a `predicted` player.
    /// Units whose death or end the render time has now passed are added to `departed`.
    void sample(double renderTick, PlayerId predicted, InterpolatedUnits& frame, std::vector<DepartedUnit>& departed);

    /// The moment at which the last frame drew the unit that an attack is most likely meant for: the nearest that is
    /// within reach and roughly ahead. With none, it is the render time.
    [[nodiscard]] double tickOfTarget(PlayerId attacker, Vec2 from, float facing, float reach) const;

    /// By slot. That of a free slot is empty.
    [[nodiscard]] std::span<const UnitHistory> histories() const { return histories_; }

private:
    /// A unit that the server has removed, and that is drawn until the render time catches up.
    struct RemovedUnit {
        UnitHistory history;
        Tick removedAt{};
        Fate fate = Fate::OutOfView;
    };

    /// Gives whether it changed a unit.
    bool apply(const UnitUpdate& update, const Snapshot& snapshot);
    void remove(UnitHistory& history, Fate fate, Tick tick);

    std::vector<UnitHistory> histories_;
    std::vector<RemovedUnit> removed_;
    Tick newestTick_{};
    /// The ticks for which snapshots have lately skipped units that were new: shots, players, and the rest.
    std::array<float, 3> arrivalDelays_{};
    double lastRenderTick_ = 0;
};

} // namespace stockade
