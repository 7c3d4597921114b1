// Cues: events inferred from snapshots.
//
// The server sends states, never effects, so a lost snapshot loses nothing and a replay needs no events. Each scene is
// therefore compared with the one before: less health is a wound, a changed attack count is a blow, and so on.
//
// The renderer and the audio share one list of cues, so they always agree. What comes into view, or differs after a
// jump in time, did not just happen and must give no cue.

#include "client/cues/cue_watcher.hpp"

#include "client/cues/surroundings.hpp"
#include "shared/world/fort.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// Scenes more than this many ticks apart are a jump in time, whose differences give no cues.
constexpr int longestStep = 2 * ticksPerSecond;

std::optional<WeaponId> weaponInUse(const Scene& scene, const UnitSighting& unit) {
    const bool shooting = unit.has(UnitFlag::Shooting);
    for (const RosterEntry& entry : scene.roster) {
        if (entry.id == unit.player) return shooting ? entry.shoot : entry.strike;
    }
    return shooting ? scene.rules.player.shoot : scene.rules.player.strike;
}

Cue::Type attackBy(const Scene& scene, const UnitSighting& unit, Role role) {
    if (unit.has(UnitFlag::Working)) return besideQuarry(scene, unit.position) ? Cue::Type::Hew : Cue::Type::Chop;
    if (unit.has(UnitFlag::Shooting) || unit.state == State::Shoot || role == Role::Dummy) return Cue::Type::Shot;
    if (role != Role::Villager) return Cue::Type::Strike;
    // A stroke may come with the state that follows it, so the kind says what work it was.
    const std::string& trade = scene.rules[unit.kind].look.sprite;
    if (trade == "guard") return Cue::Type::Shot;
    return trade == "quarrier" ? Cue::Type::Hew : Cue::Type::Chop;
}

Cue::Type endOf(const Scene& scene, const UnitSighting& last) {
    if (scene.rules[last.kind].role != Role::Projectile) return Cue::Type::Death;
    return last.state == State::WindUp && last.player != PlayerId::None ? Cue::Type::Ability : Cue::Type::Impact;
}

std::optional<Cue::Type> entering(State state) {
    switch (state) {
    case State::WindUp: return Cue::Type::WindUp;
    case State::Summon: return Cue::Type::Roar;
    case State::Root: return Cue::Type::Root;
    case State::Dive:
    case State::Surface: return Cue::Type::Splash;
    case State::Feed: return Cue::Type::Feed;
    case State::Dash:
    case State::Dodge:
    case State::Charge:
    case State::Lured: return Cue::Type::Dash;
    case State::Pinned: return Cue::Type::Pinned;
    case State::Down: return Cue::Type::Downed;
    default: return std::nullopt;
    }
}

Cue::Type changeOfHealth(const Kind& kind, float before, float now) {
    if (shines(kind, before) != shines(kind, now)) return now < before ? Cue::Type::Doused : Cue::Type::Kindled;
    return now < before ? Cue::Type::Damaged : Cue::Type::Repaired;
}

} // namespace

std::span<const Cue> CueWatcher::watch(const Scene& scene, std::span<const DepartedUnit> departed) {
    const bool follows = lastTick_ && std::abs(scene.now - *lastTick_) <= longestStep;
    cues_.clear();
    watchUnits(scene);
    watchDepartures(scene, departed);
    if (units_.size() > scene.units.size())
        std::erase_if(units_, [&](const auto& entry) { return entry.second.frame != frame_; });
    if (follows) {
        watchStructures(scene);
    } else {
        structures_.assign(scene.structures.begin(), scene.structures.end());
    }
    watchStanding(scene.standing);
    lastTick_ = scene.now;
    if (!follows) cues_.clear();
    return cues_;
}

void CueWatcher::watchUnits(const Scene& scene) {
    ++frame_;
    for (const UnitSighting& unit : scene.units) {
        const auto [seen, isNew] = units_.try_emplace(unit.serial);
        Seen& last = seen->second;
        if (!isNew) compare(scene, last.unit, unit);
        if (isNew && scene.rules[unit.kind].role == Role::Projectile) last.tower = towerBehind(scene, unit);
        if (isNew && last.tower) {
            add(Cue::Type::Launch, scene, unit);
            cues_.back().position = footprintOf(scene.rules, *last.tower).centre();
            cues_.back().tower = last.tower;
        }
        last.unit = unit;
        last.frame = frame_;
    }
}

void CueWatcher::watchDepartures(const Scene& scene, std::span<const DepartedUnit> departed) {
    for (const auto& [last, violent] : departed) {
        if (!violent) continue;
        add(endOf(scene, last), scene, last);
        if (const auto seen = units_.find(last.serial); seen != units_.end()) cues_.back().tower = seen->second.tower;
    }
}

void CueWatcher::watchStanding(const Standing& standing) {
    if (phase_ == Phase::Day && standing.phase == Phase::Night) cues_.push_back({.type = Cue::Type::Dusk});
    if (phase_ == Phase::Night && standing.phase == Phase::Day) cues_.push_back({.type = Cue::Type::Dawn});
    if (const auto& errand = standing.errand; errand && errand_) {
        if (errand->alarmed && !errand_->alarmed) cues_.push_back({.type = Cue::Type::Alarm, .position = errand->site});
        if (errand->outcome == Outcome::Won && errand_->outcome != Outcome::Won)
            cues_.push_back({.type = Cue::Type::ErrandWon, .position = errand->place});
    }
    phase_ = standing.phase;
    errand_ = standing.errand;
}

void CueWatcher::compare(const Scene& scene, const UnitSighting& before, const UnitSighting& now) {
    const Role role = scene.rules[now.kind].role;
    if (role == Role::Projectile) return;
    const bool atTorch = before.state == State::Douse || before.state == State::Feed; // The torch gives that cue.
    if (now.attacks != before.attacks && !atTorch) {
        add(attackBy(scene, now, role), scene, now);
        if (role == Role::Player) cues_.back().weapon = weaponInUse(scene, now);
    }
    if (now.health < before.health && now.state != State::Down) {
        add(Cue::Type::Hurt, scene, now);
        if (before.health >= 1) add(Cue::Type::FirstWound, scene, now);
    }
    if (now.flags != before.flags) {
        const auto gained = [&](UnitFlag flag) { return now.has(flag) && !before.has(flag); };
        const bool unladen = before.has(UnitFlag::Carrying) && !now.has(UnitFlag::Carrying);
        if (role == Role::Villager && unladen) add(Cue::Type::Delivered, scene, now);
        if (role == Role::Monster && gained(UnitFlag::Carrying)) add(Cue::Type::Abducted, scene, now);
        if (gained(UnitFlag::Slowed) && besideTar(scene, now.position)) add(Cue::Type::Mired, scene, now);
    }
    if (now.state == before.state) return;
    if (const auto type = entering(now.state)) add(*type, scene, now);
    if (before.state == State::Down && now.state != State::Away) add(Cue::Type::Revived, scene, now);
}

void CueWatcher::watchStructures(const Scene& scene) {
    // There are many structures and few change, so the lists are compared row by row, and only rows that differ are
    // hashed.
    std::unordered_map<Serial, StructureSighting> was;
    std::vector<StructureSighting> changed;
    for (std::size_t row = 0; row < std::max(structures_.size(), scene.structures.size()); ++row) {
        const StructureSighting before = row < structures_.size() ? structures_[row] : StructureSighting{.health = 0};
        const StructureSighting now =
            row < scene.structures.size() ? scene.structures[row] : StructureSighting{.health = 0};
        if (before == now) continue;
        if (before.health > 0) was.emplace(before.serial, before);
        if (now.health > 0) changed.push_back(now);
    }
    if (was.empty() && changed.empty()) return;
    for (const StructureSighting& now : changed) {
        const auto before = was.extract(now.serial);
        if (!before) {
            const auto replaced = std::ranges::find_if(was, [&](const auto& entry) {
                return entry.second.corner == now.corner && entry.second.kind == scene.rules[now.kind].improves;
            });
            add(replaced != was.end() ? Cue::Type::Improved : Cue::Type::Built, scene, now);
            if (replaced != was.end()) was.erase(replaced);
        } else if (now.health != before.mapped().health) {
            add(changeOfHealth(scene.rules[now.kind], before.mapped().health, now.health), scene, now);
        }
    }
    for (const auto& [serial, gone] : was) add(Cue::Type::Destroyed, scene, gone);
    structures_.assign(scene.structures.begin(), scene.structures.end());
}

void CueWatcher::add(Cue::Type type, const Scene& scene, const UnitSighting& unit) {
    cues_.push_back({.type = type,
                     .serial = unit.serial,
                     .kind = unit.kind,
                     .position = unit.position,
                     .facing = unit.facing,
                     .player = unit.player,
                     .own = scene.own != nullptr && unit.serial == scene.own->serial,
                     .boss = unit.has(UnitFlag::Boss)});
}

void CueWatcher::add(Cue::Type type, const Scene& scene, const StructureSighting& structure) {
    const Footprint footprint{structure.corner, scene.rules[structure.kind].side};
    cues_.push_back({.type = type, .serial = structure.serial, .kind = structure.kind, .position = footprint.centre()});
}

} // namespace stockade
