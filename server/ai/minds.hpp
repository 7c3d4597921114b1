// The creatures' part of a tick: sense, think, plan.
//
// Each creature's behaviour reads its Senses and writes an Intent. Creatures think in batches, on any number of
// threads. A thought writes only to that creature's own unit and mind, and to its batch's queue; the queues are then
// applied in order on one thread. That is why a match has the same hash however many threads run it.
#pragma once

#include "server/ai/behaviour.hpp"
#include "server/ai/level_of_detail.hpp"
#include "server/ai/navigation/path_planner.hpp"
#include "server/ai/navigation/tree_finder.hpp"
#include "server/sim/state/state_hash.hpp"
#include "server/sim/worker_pool.hpp"

namespace stockade {

class Minds {
public:
    /// Adds what a scripted creature has in mind to its overlay.
    using ScriptExplainer = std::function<void(const Unit&, UnitOverlay&, bool detailed)>;

    explicit Minds(const World& world);

    /// Gives minds and maps to the units spawned since the last call. Calling it while a match is set up spares the
    /// first tick that work.
    void addNewcomers(World& world);
    /// Brings up to date what creatures read while they think.
    void sense(World& world);
    /// Whether the unit in that row thinks on this tick.
    [[nodiscard]] bool isDue(std::size_t row, const Unit& unit) const { return levelOfDetail_.thinksNow(row, unit); }
    /// One thought of a scripted creature, by `script(senses, intent)`. Call it between sense() and think(), which
    /// carries out its actions.
    template <class Script>
    void thinkBy(const World& world, Unit& unit, Script script) {
        const Senses senses(world, navigation_, unit);
        Intent intent(senses, minds_[unit.handle.index], scriptedQueue_);
        script(senses, intent);
        intent.commitTo(unit);
    }
    /// For one that is about to think so.
    void prefetchMind(const World& world, const Unit& unit) const;
    /// Lets creatures think, and commits their intents.
    void think(World& world, WorkerPool& workers);
    /// Does one tick's share of the searches and fields that they have asked for.
    void plan(const World& world, WorkerPool& workers);
    /// The rest of that share: spreading the flow fields. It reads no unit, so units can move meanwhile.
    [[nodiscard]] SideJobs fieldWork(const World& world);

    [[nodiscard]] const WalkMaps& walkMaps() const { return navigation_.walkMaps; }
    void addTo(StateHash& hash, const World& world) const;
    /// What the overlay shows of the creatures in a view. It is in debug/overlay.cpp.
    [[nodiscard]] AiOverlay aiOverlay(const World& world, const AiOverlayRequest& request,
                                      const ScriptExplainer& explainScripted) const;

private:
    void thinkBatch(World& world, Batch batch);
    void apply(const IntentQueue& queue, World& world);
    void prefetchMindOf(const World& world, const Unit& unit) const;
    [[nodiscard]] UnitOverlay overlayOf(const World& world, const Unit& unit, const AiOverlayRequest& request,
                                        bool detailed) const;

    std::vector<BehaviourBinding> behaviours_; ///< By KindId.
    std::vector<Mind> minds_;                  ///< By the index of a unit's handle.
    std::vector<BehaviourState> memories_;     ///< By the index of a unit's handle.
    std::vector<IntentQueue> queues_;          ///< By the number of a batch.
    IntentQueue scriptedQueue_;
    LevelOfDetail levelOfDetail_;
    Navigation navigation_;
    PathPlanner pathPlanner_;
    TreeFinder treeFinder_;
    bool begun_ = false;
};

} // namespace stockade
