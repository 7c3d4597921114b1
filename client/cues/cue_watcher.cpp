// Cues: events inferred from snapshots.
//
// The server sends states, never effects, so a lost snapshot loses nothing and a replay needs no events. Each scene is
// therefore compared with the one before: less health is a wound, a changed attack count is a blow, and so on.
//
// The renderer and the audio share one list of cues, so they always agree. What comes into view, or differs after a
// jump in time, did not just happen and must give no cue.

#include "client/cues/cue_watcher.hpp"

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

Cue::Type attackBy(const UnitSighting& unit, Role role) {
    if (role == Role::Villager || unit.has(UnitFlag::Working)) return Cue::Type::Chop;
    if (unit.has(UnitFlag::Shooting) || unit.state == State::Shoot || role == Role::Dummy) return Cue::Type::Shot;
    return Cue::Type::Strike;
}

} // namespace

std::span<const Cue> CueWatcher::watch(const Scene& scene, std::span<const DepartedUnit> departed) {
    const bool follows = lastTick_ && std::abs(scene.now - *lastTick_) <= longestStep;
    cues_.clear();
    watchUnits(scene);
    for (const auto& [last, violent] : departed) {
        const bool projectile = scene.rules[last.kind].role == Role::Projectile;
        if (violent) add(projectile ? Cue::Type::Impact : Cue::Type::Death, scene, last);
    }
    if (follows) {
        watchStructures(scene);
    } else {
        structures_.assign(scene.structures.begin(), scene.structures.end());
    }
    const Phase phase = scene.standing.phase;
    if (phase_ == Phase::Day && phase == Phase::Night) cues_.push_back({.type = Cue::Type::Dusk});
    if (phase_ == Phase::Night && phase == Phase::Day) cues_.push_back({.type = Cue::Type::Dawn});
    phase_ = phase;
    lastTick_ = scene.now;
    if (!follows) cues_.clear();
    return cues_;
}

void CueWatcher::watchUnits(const Scene& scene) {
    ++frame_;
    for (const UnitSighting& unit : scene.units) {
        const auto [seen, isNew] = units_.try_emplace(unit.serial);
        if (!isNew) compare(scene, seen->second.unit, unit);
        seen->second = {unit, frame_};
    }
    if (units_.size() > scene.units.size())
        std::erase_if(units_, [&](const auto& entry) { return entry.second.frame != frame_; });
}

void CueWatcher::compare(const Scene& scene, const UnitSighting& before, const UnitSighting& now) {
    const Role role = scene.rules[now.kind].role;
    if (role == Role::Projectile) return;
    if (now.attacks != before.attacks) {
        add(attackBy(now, role), scene, now);
        if (role == Role::Player) cues_.back().weapon = weaponInUse(scene, now);
    }
    if (now.health < before.health && now.state != State::Down) {
        add(Cue::Type::Hurt, scene, now);
        if (before.health >= 1) add(Cue::Type::FirstWound, scene, now);
    }
    if (before.has(UnitFlag::Carrying) && !now.has(UnitFlag::Carrying)) add(Cue::Type::Delivered, scene, now);
    if (now.state == before.state) return;
    if (now.state == State::WindUp) add(Cue::Type::WindUp, scene, now);
    if (now.state == State::Summon) add(Cue::Type::Roar, scene, now);
    if (now.state == State::Dash || now.state == State::Dodge || now.state == State::Charge)
        add(Cue::Type::Dash, scene, now);
    if (now.state == State::Down) add(Cue::Type::Downed, scene, now);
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
            add(Cue::Type::Built, scene, now);
        } else if (now.health != before.mapped().health) {
            add(now.health < before.mapped().health ? Cue::Type::Damaged : Cue::Type::Repaired, scene, now);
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
