#pragma once

#include "server/match/night/night_record.hpp"
#include "server/match/tick_input.hpp"
#include "server/script/script_note.hpp"
#include "server/sim/rules/limits.hpp"
#include "shared/world/map/danger_map.hpp"
#include "shared/world/map/level.hpp"
#include "shared/world/view/ai_overlay.hpp"
#include "shared/world/view/scene.hpp"
#include "shared/world/view/sighting_batch.hpp"

#include <functional>
#include <memory>

namespace stockade {

struct Mod;
struct Rulebook;
struct World;
class WorkerPool;

struct ExtraSpawn {
    std::string kind;
    int count = 0;
};

struct MatchSetup {
    std::shared_ptr<const Level> level;
    std::shared_ptr<const Rulebook> rulebook;
    Mode mode = Mode::Hunt;
    Difficulty difficulty = Difficulty::Normal;
    std::uint64_t seed = 0;
    std::vector<ExtraSpawn> spawns; ///< Scattered over free ground.
    int computerPlayers = 0;        ///< Seated from the start. See Pilots, which plays them.
    int startNight = 1;
    int threads = 1;
    void (*prepareThread)() = nullptr; ///< See WorkerPool.
};

/// The parts of a tick, in order.
enum class Stage : std::uint8_t { Players, Think, Paths, Move, Combat, Rules };

/// One line of a trace: a creature, player, building or projectile.
struct TracedUnit {
    Serial serial{};
    KindId kind{};
    Vec2 position;
    float facing = 0;
    float health = 0;
    State state = State::Idle;
    std::string stateName; ///< A scripted creature's, as its script calls it.
    std::string reason;    ///< Why that creature entered the state.
};

/// One game, from its first tick to its end. It has no socket, clock or file: the same setup and inputs give the
/// same hash, on any number of threads.
class Match {
public:
    /// Throws BadInput if the map cannot carry the mode, or a spawn names no creature or is over the limit.
    explicit Match(const MatchSetup& setup);
    /// Resumes a save. Its human players are away until a command says otherwise.
    Match(const MatchSetup& setup, const SavedMatch& saved);
    Match(Match&&) noexcept;
    Match& operator=(Match&&) noexcept;
    ~Match();

    /// The whole of one tick. `onStage` hears of each stage as it ends, so that a caller with a clock can time them.
    void step(const TickInput& input = {}, const std::function<void(Stage)>& onStage = {});

    [[nodiscard]] std::uint64_t seed() const;
    [[nodiscard]] Tick now() const;
    [[nodiscard]] const Rules& rules() const;
    [[nodiscard]] const Grid& grid() const;
    [[nodiscard]] const Standing& standing() const;
    /// The outcome is known and its summary has been shown: time for a new match.
    [[nodiscard]] bool finished() const;
    /// Living monsters and villagers.
    [[nodiscard]] int creatures() const;
    [[nodiscard]] std::uint64_t hash() const;

    /// Appends to `seen` the units in an area.
    void collectSightings(Box area, std::vector<UnitSighting>& seen) const;
    /// The same units, a batch at a time.
    void visitSightings(Box area, const SightingsVisitor& visit) const;
    /// Replaces `seen` with the nearest foes in view of a point, and their shots.
    void collectThreats(Vec2 centre, std::vector<UnitSighting>& seen) const;
    [[nodiscard]] std::span<const StructureSighting> structures() const;
    [[nodiscard]] OwnCharacter character(PlayerId player) const;
    /// Where a player who is down would return now, unless another stands there.
    [[nodiscard]] Vec2 returnPlace() const;
    [[nodiscard]] std::vector<RosterEntry> roster() const;
    [[nodiscard]] std::span<const VillagerName> villagers() const;
    /// Refreshed twice a second.
    [[nodiscard]] const Density& density() const;
    [[nodiscard]] const HordeBelief& belief() const;
    /// Each night that has fallen since the match began or was resumed.
    [[nodiscard]] std::span<const NightRecord> nights() const;
    /// From the first step on, across saves.
    [[nodiscard]] const Chronicle& chronicle() const;
    [[nodiscard]] AiOverlay aiOverlay(const AiOverlayRequest& request) const;
    [[nodiscard]] std::vector<TracedUnit> trace() const;
    [[nodiscard]] SavedMatch save() const;
    /// What a Join needs to bring the player back. The seat must be taken.
    [[nodiscard]] SavedPlayer save(PlayerId player) const;
    [[nodiscard]] PlayerId lowestFreeSeat() const;

    /// What changed between the end of the step before the last and the end of the last. The next step replaces them.
    [[nodiscard]] std::span<const Departure> departures() const;
    [[nodiscard]] std::span<const StructureSighting> structureChanges() const;
    [[nodiscard]] std::span<const Announcement> announcements() const;

    /// What had to be put right in the map, such as a creature inside rock.
    [[nodiscard]] std::span<const std::string> warnings() const;

    /// Those of the rules, with their scripts as last reloaded.
    [[nodiscard]] const std::vector<std::shared_ptr<const Mod>>& mods() const;
    /// Restarts the scripts from newer copies of the same mods. If any fails to load, it gives why and changes nothing.
    [[nodiscard]] std::vector<ScriptNote> reloadScripts(const std::vector<std::shared_ptr<const Mod>>& mods);
    /// What scripts have printed or done wrong since the last call.
    [[nodiscard]] std::vector<ScriptNote> takeScriptNotes();

    /// Its threads, which are free for other work between steps.
    [[nodiscard]] WorkerPool& workers() const;

    /// For tests and benchmarks that arrange a scene.
    [[nodiscard]] World& world();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace stockade
