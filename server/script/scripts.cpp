#include "server/script/scripts.hpp"

#include "server/ai/minds.hpp"
#include "server/script/api/things.hpp"
#include "server/script/lua/values.hpp"
#include "server/script/mod_scripts.hpp"
#include "shared/math/prefetch.hpp"

#include <utility>

namespace stockade {
namespace {

std::vector<std::unique_ptr<ModScripts>> loadAll(ScriptStage& stage, const ModList& mods, const ModMemories& memories) {
    std::vector<std::unique_ptr<ModScripts>> running;
    for (const auto& mod : mods) {
        if (std::ranges::none_of(mod->files, &ModFile::isScript)) continue;
        const auto memory = memories.find(mod->name);
        running.push_back(std::make_unique<ModScripts>(stage, mod, memory != memories.end() ? memory->second : "{}"));
    }
    for (std::size_t row = 0; row < stage.world.book.tunings.size(); ++row) {
        const auto* rules = stage.world.book.tuningOf<ScriptRules>(static_cast<KindId>(row));
        if (rules == nullptr) continue;
        const std::string path = scriptPath(rules->script);
        const auto owner = std::ranges::find(running, modWithFile(mods, path), &ModScripts::mod);
        if (owner != running.end()) {
            (*owner)->adopt(static_cast<KindId>(row));
        } else {
            stage.notes.push_back(
                {.folder = modWithFile(stage.world.book.mods, path)->folder,
                 .place = path,
                 .text = "is missing, and the kind " + stage.world.rules.kinds[row].name + " needs it"});
        }
    }
    return running;
}

/// Lua's objects are scattered, and by a creature's next thought they have left the cache.
void prefetchScriptOf(const ScriptedMind& mind) {
    constexpr std::size_t headerBytes = 56; // Before a thing, with its metatable.
    for (const void* object : {mind.thing, mind.memory, static_cast<const void*>(mind.shapes.data())}) {
        __builtin_prefetch(object);
    }
    if (mind.thing != nullptr) __builtin_prefetch(static_cast<const char*>(mind.thing) - headerBytes);
    prefetch(mind.state);
}

int noArguments(lua_State* /*lua*/) { return 0; }

} // namespace

Scripts::Scripts(World& world, MatchPowers powers) : stage_{world, powers} {}
Scripts::~Scripts() = default;

void Scripts::start(const ModMemories& memories) {
    const World& world = stage_.world;
    install(world.book.mods, loadAll(stage_, world.book.mods, memories));
    if (world.now != Tick{}) watchSeats(false);
}

std::vector<ScriptNote> Scripts::reload(const ModList& mods) {
    const ModMemories kept = memories();
    std::vector<ScriptNote> earlier = takeNotes();
    auto running = loadAll(stage_, mods, kept);
    std::vector<ScriptNote> faults;
    for (ScriptNote& note : takeNotes())
        (note.level == ScriptNote::Level::Error ? faults : earlier).push_back(std::move(note));
    stage_.notes = std::move(earlier);
    if (faults.empty()) install(mods, std::move(running));
    return faults;
}

void Scripts::install(const ModList& mods, std::vector<std::unique_ptr<ModScripts>> running) {
    running_ = std::move(running);
    mods_ = mods;
    phase_ = stage_.world.standing.phase;
    stage_.minds.clear();
    owners_.clear();
    for (const auto& mod : running_) {
        for (const KindId kind : mod->kinds()) {
            owners_.resize(stage_.world.rules.kinds.size());
            owners_[rowOf(kind)] = mod.get();
        }
    }
}

void Scripts::think(Minds& minds) {
    if (owners_.empty()) return;
    World& world = stage_.world;
    stage_.minds.resize(world.units.indexLimit());
    for (const auto& mod : running_) mod->beginThoughts();
    due_.clear();
    for (std::size_t row = 0; row < world.units.size(); ++row) {
        const Unit& unit = world.units[row];
        if (owners_[rowOf(unit.kind)] != nullptr && unit.present && minds.isDue(row, unit)) due_.push_back(row);
    }
    std::ranges::rotate(due_, std::ranges::lower_bound(due_, firstRow_));
    std::optional<std::size_t> firstSkipped;
    const auto unitAt = [&](std::size_t turn) -> Unit& { return world.units[due_[std::min(turn, due_.size() - 1)]]; };
    for (std::size_t turn = 0; turn < due_.size(); ++turn) {
        prefetch(stage_.minds[unitAt(turn + 2).handle.index]);
        prefetchScriptOf(stage_.minds[unitAt(turn + 1).handle.index]);
        minds.prefetchMind(world, unitAt(turn + 1));
        Unit& unit = unitAt(turn);
        ModScripts& owner = *owners_[rowOf(unit.kind)];
        if (!owner.mayThink()) {
            firstSkipped = firstSkipped.value_or(due_[turn]);
            continue;
        }
        minds.thinkBy(world, unit, [&](const Senses& senses, Intent& intent) { owner.think(senses, intent); });
        world.allowForSpeed(unit.speed);
    }
    firstRow_ = firstSkipped.value_or(0);
}

void Scripts::watchSeats(bool telling) {
    const World& world = stage_.world;
    if (!world.players.empty()) seats_.resize(std::max(seats_.size(), rowOf(world.players.back().id) + 1));
    for (std::size_t id = 0; id < seats_.size(); ++id) {
        const Player* player = world.player(static_cast<PlayerId>(id));
        const Serial serial = player != nullptr ? world.units.find(player->unit)->serial : Serial::None;
        if (serial == seats_[id].serial) continue;
        const KnownSeat was = std::exchange(seats_[id], {serial, player != nullptr ? player->name : ""});
        if (!telling) continue;
        for (const auto& mod : running_) {
            if (was.serial != Serial::None) mod->call(Hook::Leave, [&](lua_State* lua) { return push(lua, was.name); });
            if (player == nullptr) continue;
            mod->call(Hook::Join, [&](lua_State* lua) { return pushThing(lua, world.units.find(player->unit)); });
        }
    }
}

void Scripts::tellOfDeaths() {
    const World& world = stage_.world;
    // A hook may add to the list.
    for (; deathsTold_ < world.events.deaths.size(); ++deathsTold_) {
        const Death death = world.events.deaths[deathsTold_];
        const Player* credited = world.player(death.killer.player);
        const UnitHandle killer = credited != nullptr ? credited->unit : death.killer.unit;
        const auto both = [&](lua_State* lua) {
            pushThing(lua, world.units.find(death.unit));
            return 1 + pushThing(lua, world.units.find(killer));
        };
        for (const auto& mod : running_) mod->call(Hook::Death, both);
    }
}

void Scripts::runHooks() {
    if (mods_.empty()) return;
    const World& world = stage_.world;
    deathsTold_ = 0;
    for (const auto& mod : running_) mod->beginHooks();
    for (const auto& mod : running_) {
        if (countOf(world.now) == 1) mod->call(Hook::Start, noArguments);
    }
    watchSeats(true);
    for (const auto& mod : running_) {
        if (world.standing.phase != Phase::Over) mod->call(Hook::Tick, noArguments);
    }
    tellOfDeaths();
}

void Scripts::runPhaseHooks() {
    if (mods_.empty()) return;
    const Standing& standing = stage_.world.standing;
    const auto night = [&](lua_State* lua) { return push(lua, standing.night); };
    const auto outcome = [&](lua_State* lua) { return push(lua, nameOf(standing.outcome)); };
    // A hook of dusk or dawn may end the match, and one of a death too.
    for (tellOfDeaths(); standing.phase != phase_; tellOfDeaths()) {
        phase_ = standing.phase;
        for (const auto& mod : running_) {
            if (phase_ == Phase::Over) mod->call(Hook::End, outcome);
            if (phase_ != Phase::Over) mod->call(phase_ == Phase::Night ? Hook::Dusk : Hook::Dawn, night);
        }
    }
}

std::vector<ScriptNote> Scripts::takeNotes() { return std::exchange(stage_.notes, {}); }

ModMemories Scripts::memories() {
    ModMemories memories;
    for (const auto& mod : running_) memories[mod->mod()->name] = mod->memoryToKeep();
    return memories;
}

void Scripts::explain(const Unit& unit, UnitOverlay& overlay, bool detailed) const {
    const ScriptedMind* mind = mindOf(unit);
    if (mind == nullptr) return;
    overlay.shapes = mind->shapes;
    if (detailed) {
        overlay.changes = mind->changes;
        overlay.variables = owners_[rowOf(unit.kind)]->describe(unit);
        overlay.variables.insert(overlay.variables.end(), mind->notes.begin(), mind->notes.end());
    } else if (unit.state == State::Scripted) {
        overlay.changes = {{mind->changes.back().tick, State::Scripted, mind->state + ":"}};
    }
}

void Scripts::addTo(StateHash& hash) const {
    for (const auto& mod : running_) mod->addTo(hash);
    for (const ScriptedMind& mind : stage_.minds) {
        if (mind.serial != Serial::None) hash.add(mind.stopped, mind.state, mind.reason);
    }
}

} // namespace stockade
