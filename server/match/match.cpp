#include "server/match/match.hpp"

#include "server/ai/minds.hpp"
#include "server/match/chronicle/chronicler.hpp"
#include "server/match/commands/commands.hpp"
#include "server/match/commands/upgrades.hpp"
#include "server/match/modes/phases.hpp"
#include "server/match/night/home_land.hpp"
#include "server/match/populate.hpp"
#include "server/match/saving.hpp"
#include "server/script/scripts.hpp"
#include "server/sim/cards/auras.hpp"
#include "server/sim/cards/hit_perks.hpp"
#include "server/sim/combat/combat.hpp"
#include "server/sim/combat/projectiles.hpp"
#include "server/sim/combat/seizures.hpp"
#include "server/sim/combat/towers.hpp"
#include "server/sim/movement/movement.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/state/views.hpp"
#include "server/sim/village/village.hpp"
#include "server/sim/village/work.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <cassert>
#include <utility>

namespace stockade {

namespace {

MatchSetup inItsLand(MatchSetup setup) {
    setup.rulebook = rulesInLand(setup.rulebook, setup.level->land);
    return setup;
}

} // namespace

struct Match::Parts {
    explicit Parts(const MatchSetup& chosen)
        : setup(inItsLand(chosen)), world(*setup.rulebook, setup.level->ground, setup.seed),
          mode(makeMode(setup.mode, world)), minds(world), scripts(world, {endMatch, equip, dealOffers}),
          workers(setup.threads, setup.prepareThread) {
        world.standing.difficulty = setup.difficulty;
        markPlaces(world, *setup.level);
    }

    /// Leaves the world ready for the next tick, and keeps this one's events for the caller to read.
    void endTick() {
        removeDeadAndReindex(world, workers);
        recordPositions(world, workers);
        minds.addNewcomers(world);
        world.structures.takeChanges(structureChanges);
        departures = std::exchange(world.events.departures, {});
        announcements = std::exchange(world.events.announcements, {});
        if (density.monsters.empty() || countOf(world.now) % (ticksPerSecond / 2) == 0) density = densityOf(world);
    }

    /// A match is made off the tick's thread, so all that takes a pass over the map must be done by now.
    void endSetUp(const ModMemories& memories = {}) {
        endTick();
        scripts.start(memories);
        assert(minds.walkMaps()[smallMonster].upToDate(world.grid));
    }

    MatchSetup setup;
    World world;
    std::unique_ptr<GameMode> mode;
    Minds minds;
    Scripts scripts;
    WorkerPool workers;

    Chronicle chronicle{.seed = setup.seed, .land = setup.level->land};
    Density density;
    std::vector<Departure> departures;
    std::vector<StructureSighting> structureChanges;
    std::vector<Announcement> announcements;
    std::vector<std::string> warnings;
};

void Match::step(const TickInput& input, const std::function<void(Stage)>& onStage) {
    World& world = parts_->world;
    Minds& minds = parts_->minds;
    WorkerPool& workers = parts_->workers;
    const auto done = [&](Stage stage) {
        if (onStage) onStage(stage);
    };

    runCommands(world, *parts_->mode, input.commands);
    if (input.paused) return;
    runPlayerInputs(world, input.inputs);
    world.now = world.now + 1;
    done(Stage::Players);

    minds.sense(world);
    parts_->scripts.think(minds);
    minds.think(world, workers);
    done(Stage::Think);

    minds.plan(world, workers);
    done(Stage::Paths);

    moveCreatures(world, workers, minds.fieldWork(world));
    done(Stage::Move);

    stepAuras(world);
    stepTowers(world);
    stepTraps(world);
    stepProjectiles(world);
    stepStatusEffects(world);
    stepSeizures(world);
    stepKillPerks(world);
    done(Stage::Combat);

    stepVillage(world);
    decayRevivals(world);
    parts_->scripts.runHooks();
    parts_->mode->step(world, minds.walkMaps());
    parts_->scripts.runPhaseHooks();
    writeChronicle(parts_->chronicle, world);
    parts_->endTick();
    done(Stage::Rules);
}

Match::Match(const MatchSetup& setup) : parts_(std::make_unique<Parts>(setup)) {
    World& world = parts_->world;
    populate(world, *setup.level, parts_->warnings);
    if (!nearestFit(world.grid, {}, bodyOf(world.rules[world.rules.player.kind]))) {
        throw BadInput(setup.level->name + ": the map has no free ground to play on");
    }
    for (const ExtraSpawn& extra : setup.spawns) scatter(world, extra);
    world.structures.reindex();
    parts_->mode->begin(world, setup.startNight);
    for (int number = 1; number <= setup.computerPlayers; ++number) {
        const std::string name = fmt::format("{} {}", world.standing.features.rivals ? "Rival" : "Ally", number);
        Player& player = seatPlayer(world, name, lowestFreeSeat());
        player.computer = true;
        parts_->mode->equipNewcomer(world, player);
    }
    parts_->endSetUp();
}

Match::Match(const MatchSetup& setup, const SavedMatch& saved) : parts_(std::make_unique<Parts>(setup)) {
    World& world = parts_->world;
    restore(world, saved, parts_->warnings);
    parts_->mode->resume(world, saved);
    // Without a chronicle that fits it, the match goes on all the same, and its story starts here.
    const Chronicle& told = saved.chronicle;
    if (told.begun() && told.wellFormed() && told.ended <= saved.tick) parts_->chronicle = told;
    for (Player& player : world.players) dealOffers(world, player);
    parts_->endSetUp(saved.modMemories);
}

Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

std::uint64_t Match::seed() const { return parts_->world.seed; }
PlayerId Match::lowestFreeSeat() const { return stockade::lowestFreeSeat(parts_->world); }
Tick Match::now() const { return parts_->world.now; }
const Rules& Match::rules() const { return parts_->world.rules; }
const Grid& Match::grid() const { return parts_->world.grid; }
const Standing& Match::standing() const { return parts_->world.standing; }
bool Match::finished() const { return standing().phase == Phase::Over && standing().phaseEnds <= now(); }
int Match::creatures() const { return parts_->world.creatures; }
void Match::collectSightings(Box area, std::vector<UnitSighting>& seen) const {
    collectSightingsIn(parts_->world, area, seen);
}
void Match::visitSightings(Box area, const SightingsVisitor& visit) const {
    visitSightingsIn(parts_->world, area, visit);
}
void Match::collectThreats(Vec2 centre, std::vector<UnitSighting>& seen) const {
    collectThreatsAbout(parts_->world, centre, seen);
}
std::span<const StructureSighting> Match::structures() const { return parts_->world.structures.sightings(); }
std::vector<RosterEntry> Match::roster() const { return rosterOf(parts_->world); }
std::span<const VillagerName> Match::villagers() const { return parts_->world.villagerNames; }
const Chronicle& Match::chronicle() const { return parts_->chronicle; }
const Density& Match::density() const { return parts_->density; }
const HordeBelief& Match::belief() const { return parts_->world.memory.belief; }
std::span<const NightRecord> Match::nights() const { return parts_->mode->nights(); }

AiOverlay Match::aiOverlay(const AiOverlayRequest& request) const {
    const auto explain = [this](const Unit& unit, UnitOverlay& overlay, bool detailed) {
        parts_->scripts.explain(unit, overlay, detailed);
    };
    return parts_->minds.aiOverlay(parts_->world, request, explain);
}
std::span<const Departure> Match::departures() const { return parts_->departures; }
std::span<const StructureSighting> Match::structureChanges() const { return parts_->structureChanges; }
std::span<const Announcement> Match::announcements() const { return parts_->announcements; }
std::span<const std::string> Match::warnings() const { return parts_->warnings; }
const ModList& Match::mods() const { return parts_->scripts.mods(); }
std::vector<ScriptNote> Match::reloadScripts(const ModList& mods) { return parts_->scripts.reload(mods); }
std::vector<ScriptNote> Match::takeScriptNotes() { return parts_->scripts.takeNotes(); }
WorkerPool& Match::workers() const { return parts_->workers; }
World& Match::world() { return parts_->world; }

std::uint64_t Match::hash() const {
    StateHash hash;
    addWorld(hash, parts_->world);
    parts_->minds.addTo(hash, parts_->world);
    parts_->scripts.addTo(hash);
    return hash.value();
}

SavedMatch Match::save() const {
    SavedMatch saved = saveOf(parts_->world);
    parts_->mode->save(parts_->world, saved);
    saved.modMemories = parts_->scripts.memories();
    saved.chronicle = parts_->chronicle;
    return saved;
}

SavedPlayer Match::save(PlayerId player) const {
    const Player* seat = parts_->world.player(player);
    assert(seat != nullptr);
    return saveOf(parts_->world, *seat);
}

Vec2 Match::returnPlace() const { return stockade::returnPlace(parts_->world); }

OwnCharacter Match::character(PlayerId player) const {
    const Player* seat = parts_->world.player(player);
    return seat != nullptr ? characterOf(parts_->world, *seat) : OwnCharacter{};
}

std::vector<TracedUnit> Match::trace() const {
    const World& world = parts_->world;
    std::vector<TracedUnit> units;
    for (const Unit& unit : world.units) {
        units.push_back({unit.serial, unit.kind, unit.position, unit.facing, unit.health, unit.state});
        if (const ScriptedMind* mind = parts_->scripts.mindOf(unit)) {
            units.back().stateName = mind->state;
            units.back().reason = mind->reason;
        }
    }
    for (const Structure& thing : world.structures)
        units.push_back({thing.serial, thing.kind, thing.footprint.centre(), 0, thing.health});
    for (const Projectile& shot : world.projectiles) {
        units.push_back({shot.serial, shot.kind, shot.position, angleOf(shot.direction), 1,
                         shot.fuse > 0 ? State::WindUp : State::Fly});
    }
    std::sort(units.begin(), units.end(), [](const TracedUnit& a, const TracedUnit& b) { return a.serial < b.serial; });
    return units;
}

} // namespace stockade
