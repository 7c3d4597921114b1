// The mods' part of a tick.
//
// A script may keep anything in its globals, so the order in which scripts run is part of the match. They all run on
// the tick's own thread: first the scripted creatures, in the order of their rows, and after the fighting the hooks, in
// the order of the mods. A scripted creature reads Senses and writes an Intent as any other does.
//
// No script can hold up the match. A creature whose script fails stands still, and the fault is noted once.
#pragma once

#include "server/script/script_note.hpp"
#include "server/script/scripted_mind.hpp"
#include "server/sim/rules/mod.hpp"
#include "server/sim/state/state_hash.hpp"

#include <map>

namespace stockade {

class Minds;
class ModScripts;

/// Each mod's `match.memory` as Lua source, by the mod's name.
using ModMemories = std::map<std::string, std::string>;

/// What hooks can do that belongs to the layer of the match.
struct MatchPowers {
    void (*endMatch)(World&, Outcome, std::string verdict) = nullptr;
    void (*equip)(World&, Player&) = nullptr;
    void (*dealOffers)(const World&, Player&) = nullptr;
};

/// What the scripts of all mods share.
struct ScriptStage {
    static constexpr std::size_t maxNotes = 256; ///< Waiting to be taken.

    World& world;
    MatchPowers powers;
    std::vector<ScriptedMind> minds; ///< By the index of a unit's handle.
    std::vector<ScriptNote> notes;

    /// Null unless it is scripted, and has thought.
    [[nodiscard]] const ScriptedMind* mindOf(const Unit& unit) const {
        const std::size_t index = unit.handle.index;
        return index < minds.size() && minds[index].serial == unit.serial ? &minds[index] : nullptr;
    }
};

class Scripts {
public:
    Scripts(World& world, MatchPowers powers);
    Scripts(const Scripts&) = delete;
    Scripts& operator=(const Scripts&) = delete;
    ~Scripts();

    /// Loads the scripts of the rules' mods, once the world is filled.
    void start(const ModMemories& memories);
    /// Starts them again from newer copies of the same mods, and keeps only each `match.memory`. If one fails to load,
    /// it gives the faults and changes nothing.
    [[nodiscard]] std::vector<ScriptNote> reload(const ModList& mods);

    /// Call it between Minds::sense and Minds::think.
    void think(Minds& minds);
    /// The hooks of the start, joins, the tick and deaths. Call it after the fighting.
    void runHooks();
    /// Those of dusk, dawn and the end. Call it after the mode's step.
    void runPhaseHooks();

    [[nodiscard]] const ModList& mods() const { return mods_; }
    [[nodiscard]] const ScriptedMind* mindOf(const Unit& unit) const { return stage_.mindOf(unit); }
    [[nodiscard]] std::vector<ScriptNote> takeNotes();
    [[nodiscard]] ModMemories memories();
    void explain(const Unit& unit, UnitOverlay& overlay, bool detailed) const;
    void addTo(StateHash& hash) const;

private:
    struct KnownSeat {
        Serial serial{};
        std::string name;
    };

    void install(const ModList& mods, std::vector<std::unique_ptr<ModScripts>> running);
    /// Notes who has each seat. With `telling`, it calls the hooks for those who have come or gone.
    void watchSeats(bool telling);
    void tellOfDeaths();

    ScriptStage stage_;
    ModList mods_;
    std::vector<std::unique_ptr<ModScripts>> running_; ///< For each mod that has scripts.
    std::vector<ModScripts*> owners_;                  ///< By KindId, and null if not scripted. Empty if none is.
    std::vector<std::size_t> due_;                     ///< The rows of those who think on this tick.
    std::size_t firstRow_ = 0;                         ///< Where the last tick ran out of steps.
    std::vector<KnownSeat> seats_;                     ///< By PlayerId.
    Phase phase_ = Phase::Day;
    std::size_t deathsTold_ = 0;
};

} // namespace stockade
