#pragma once

#include "server/ai/attention.hpp"
#include "server/ai/behaviour.hpp"
#include "server/ai/planner.hpp"
#include "server/sim/state/state_hash.hpp"
#include "server/sim/worker_pool.hpp"

namespace stockade {

/// The minds of all the creatures of a world.
class Minds {
public:
    explicit Minds(const World& world);

    /// Gives newcomers their minds and maps. Calling it while a match is set up spares the first tick that work.
    void welcome(World& world);
    /// Brings up to date what creatures read while they think.
    void sense(World& world);
    /// Lets creatures think, and then carries out their deeds.
    void think(World& world, WorkerPool& workers);
    /// One tick's share of the searches and fields that they asked for.
    void plan(World& world, WorkerPool& workers);

    [[nodiscard]] const Ways& ways() const { return ways_; }
    /// For a unit that has had a turn.
    [[nodiscard]] const Mind& mindOf(const Unit& unit) const { return minds_[unit.handle.index]; }
    void addTo(StateHash& hash, const World& world) const;
    /// For the overlay. It changes nothing.
    [[nodiscard]] AiOverlay aiOverlay(const World& world, const AiOverlayRequest& request) const;

private:
    void prefetch(const World& world, const Unit& unit) const;
    void thinkBatch(World& world, Batch batch);
    [[nodiscard]] UnitOverlay overlayOf(const World& world, const Unit& unit, const AiOverlayRequest& request,
                                        bool detailed) const;

    std::vector<Behaviour> behaviours_; ///< By KindId.
    std::vector<Mind> minds_;           ///< By the index of a unit's handle, as are the memories.
    std::vector<Memory> memories_;
    std::vector<Wishes> wishes_; ///< By share.
    std::vector<UnitHandle> hunted_;
    Attention attention_;
    Ways ways_;
    Planner planner_;
    bool welcomed_ = false;
};

} // namespace stockade
