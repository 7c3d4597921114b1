#include "server/match/match.hpp"

#include "server/ai/minds.hpp"
#include "server/match/pilots.hpp"
#include "server/match/modes/hunt.hpp"
#include "server/match/populate.hpp"
#include "server/match/saving.hpp"
#include "server/match/modes/survival.hpp"
#include "server/match/commands/upgrades.hpp"
#include "server/match/modes/versus.hpp"
#include "server/sim/combat/combat.hpp"
#include "server/sim/movement/movement.hpp"
#include "server/sim/players.hpp"
#include "server/sim/combat/projectiles.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/combat/towers.hpp"
#include "server/sim/state/views.hpp"
#include "server/sim/village/village.hpp"
#include "server/sim/village/work.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/bad_input.hpp"

#include <utility>

namespace stockade {

static_assert(maxRewindTicks <= PositionHistory::longestRewind);

struct Match::Parts {
    explicit Parts(const MatchSetup& chosen)
        : setup(chosen), world(*setup.rulebook, setup.level->ground, setup.seed), minds(world), workers(setup.threads),
          allies(setup.seed) {
        world.standing.mode = setup.mode;
        world.standing.difficulty = setup.difficulty;
        markPlaces(world, *setup.level);
    }

    PlayerId welcome(Player& player) {
        if (survival) survival->welcome(world, player);
        return player.id;
    }

    Refusal carryOut(Player& player, const Order& order) {
        if (const auto* wish = std::get_if<PickOrder>(&order)) {
            return pick(world, player, wish->upgrade, setup.seed) ? Refusal() : "That is not on offer";
        }
        if (!survival) return "Not in this mode";
        if (const auto* wish = std::get_if<BuildOrder>(&order)) return build(world, player, *wish);
        if (const auto* wish = std::get_if<DemolishOrder>(&order)) return demolish(world, player, *wish);
        return setReady(world, player, std::get<ReadyOrder>(order).ready);
    }

    /// Ends the setting up or a step, and hands over its news.
    void endTick() {
        settle(world, workers);
        minds.welcome(world);
        world.structures.takeChanges(structureChanges);
        departures = std::exchange(world.events.departures, {});
        announcements = std::exchange(world.events.announcements, {});
        if (density.monsters.empty() || countOf(world.now) % (ticksPerSecond / 2) == 0) density = densityOf(world);
    }

    MatchSetup setup;
    World world;
    Minds minds;
    WorkerPool workers;
    Allies allies;
    std::optional<Survival> survival;
    Hunt hunt; ///< In the other modes.

    Density density;
    std::vector<Departure> departures;
    std::vector<StructureSighting> structureChanges;
    std::vector<Announcement> announcements;
    std::vector<std::string> warnings;
};

Match::Match(const MatchSetup& setup) : parts_(std::make_unique<Parts>(setup)) {
    World& world = parts_->world;
    populate(world, *setup.level, parts_->warnings);
    if (!nearestFit(world.grid, {}, bodyOf(world.rules[world.rules.player.kind]))) {
        throw BadInput(setup.level->name + ": the map has no free ground to play on");
    }
    for (const ExtraSpawn& extra : setup.spawns) scatter(world, extra);
    world.structures.reindex();
    if (setup.mode == Mode::Survival) parts_->survival = Survival::begin(world, setup.seed, setup.startNight);
    if (setup.mode == Mode::Versus) beginVersus(world);
    for (int count = 0; count < setup.computerPlayers; ++count) parts_->welcome(parts_->allies.add(world));
    parts_->endTick();
}

Match::Match(const MatchSetup& setup, const SavedMatch& saved) : parts_(std::make_unique<Parts>(setup)) {
    restore(parts_->world, saved, parts_->warnings);
    if (setup.mode == Mode::Survival) parts_->survival = Survival::resume(parts_->world, setup.seed);
    if (setup.mode == Mode::Versus) beginVersus(parts_->world);
    parts_->hunt.resume(parts_->world, saved);
    for (Player& player : parts_->world.players) {
        if (player.computer) parts_->allies.adopt(parts_->world, player);
        deal(parts_->world, player, setup.seed);
    }
    parts_->endTick();
}

Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

void Match::step(const std::function<void(Stage)>& finished) {
    Parts& parts = *parts_;
    World& world = parts.world;
    const auto end = [&](Stage stage) {
        if (finished) finished(stage);
    };

    parts.allies.play(world, parts.density, [this](PlayerId player, const Order& wish) { order(player, wish); });
    world.now = world.now + 1;
    end(Stage::Players);

    parts.minds.think(world, parts.workers);
    end(Stage::Think);

    parts.minds.plan(world, parts.workers);
    end(Stage::Paths);

    moveCreatures(world, parts.workers);
    end(Stage::Move);

    stepTowers(world);
    stepProjectiles(world);
    stepStatusEffects(world);
    end(Stage::Combat);

    stepVillage(world);
    decayRevivals(world);
    if (parts.setup.mode == Mode::Versus) stepVersus(world, parts.setup.seed);
    if (parts.survival) {
        parts.survival->step(world);
    } else {
        parts.hunt.step(world, parts.minds.ways());
    }
    parts.endTick();
    end(Stage::Rules);
}

PlayerId Match::join(std::string name) { return parts_->welcome(seatPlayer(parts_->world, std::move(name))); }

SavedPlayer Match::leave(PlayerId player) {
    const Player* seat = parts_->world.player(player);
    SavedPlayer character = seat != nullptr ? saveOf(parts_->world, *seat) : SavedPlayer{};
    unseatPlayer(parts_->world, player);
    return character;
}

PlayerId Match::rejoin(SavedPlayer character) {
    World& world = parts_->world;
    character.id = PlayerId::None;
    Player& player = restorePlayer(world, character);
    setPlayerAway(world, player, false);
    const int earned = parts_->survival ? world.standing.night - 1 : 0;
    player.picksDue = std::max(player.picksDue, earned - static_cast<int>(player.upgrades.size()));
    deal(world, player, parts_->setup.seed);
    return player.id;
}

void Match::rename(PlayerId player, std::string name) {
    if (Player* seat = parts_->world.player(player)) seat->name = std::move(name);
}

void Match::setAway(PlayerId player, bool away) {
    if (Player* seat = parts_->world.player(player)) setPlayerAway(parts_->world, *seat, away);
}

void Match::control(PlayerId player, const PlayerInput& input, float rewindTicks) {
    const float rewind = rewindTicks > 0 ? std::min(rewindTicks, float{maxRewindTicks}) : 0;
    if (Player* seat = parts_->world.player(player)) controlPlayer(parts_->world, *seat, input, rewind);
}

void Match::order(PlayerId player, const Order& order) {
    World& world = parts_->world;
    Player* seat = world.player(player);
    if (seat == nullptr || seat->away) return;
    if (const Refusal refusal = parts_->carryOut(*seat, order)) {
        world.events.announcements.push_back({Announcement::Topic::Refusal, std::string(*refusal), {}, player});
    }
}

Tick Match::now() const { return parts_->world.now; }
const Rules& Match::rules() const { return parts_->world.rules; }
const Grid& Match::grid() const { return parts_->world.grid; }
const Standing& Match::standing() const { return parts_->world.standing; }
bool Match::finished() const { return standing().phase == Phase::Over && standing().phaseEnds <= now(); }
int Match::creatures() const { return parts_->world.creatures; }
void Match::collectSightings(const std::function<bool(Vec2)>& wanted, std::vector<UnitSighting>& seen) const {
    stockade::collectSightings(parts_->world, wanted, seen);
}
void Match::collectSightings(Box area, std::vector<UnitSighting>& seen) const { collectSightingsIn(parts_->world, area, seen); }
std::span<const StructureSighting> Match::structures() const { return parts_->world.structures.sightings(); }
std::vector<RosterEntry> Match::roster() const { return rosterOf(parts_->world); }
std::span<const VillagerName> Match::villagers() const { return parts_->world.villagerNames; }
const Density& Match::density() const { return parts_->density; }
AiOverlay Match::aiOverlay(const AiOverlayRequest& request) const { return parts_->minds.aiOverlay(parts_->world, request); }
std::span<const Departure> Match::departures() const { return parts_->departures; }
std::span<const StructureSighting> Match::structureChanges() const { return parts_->structureChanges; }
std::span<const Announcement> Match::announcements() const { return parts_->announcements; }
std::span<const std::string> Match::warnings() const { return parts_->warnings; }
World& Match::world() { return parts_->world; }

std::uint64_t Match::hash() const {
    StateHash hash;
    addWorld(hash, parts_->world);
    parts_->minds.addTo(hash, parts_->world);
    return hash.value();
}

SavedMatch Match::save() const {
    SavedMatch saved = saveOf(parts_->world);
    parts_->hunt.save(parts_->world, saved);
    return saved;
}

OwnCharacter Match::character(PlayerId player) const {
    const Player* seat = parts_->world.player(player);
    return seat != nullptr ? characterOf(parts_->world, *seat) : OwnCharacter{};
}

std::vector<TracedUnit> Match::trace() const {
    const World& world = parts_->world;
    std::vector<TracedUnit> units;
    for (const Unit& unit : world.units)
        units.push_back({unit.serial, unit.kind, unit.position, unit.facing, unit.health, unit.state});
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
