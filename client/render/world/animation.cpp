#include "client/render/world/animation.hpp"

#include "shared/math/angle.hpp"

#include <algorithm>

namespace stockade {
namespace {

void advance(Pose& pose, const UnitSighting& unit, float radius, float seconds) {
    constexpr float slowestWalk = 12; // Pixels a second.
    const float moved = std::min(distance(pose.position, unit.position), tileSize);
    pose.position = unit.position;
    pose.stride += moved / (8 + radius * 0.7F);
    pose.stride -= 2 * std::floor(pose.stride / 2);
    pose.pace = std::clamp(pose.pace + (moved > slowestWalk * seconds ? 10 : -8) * seconds, 0.0F, 1.0F);
    // Heading nearly north or south keeps the last side, so that a wavering unit does not flicker.
    const float fromEast = std::abs(turnBetween(0, unit.facing));
    if (std::abs(fromEast - 90) > 12) pose.side = fromEast < 90 ? 1 : -1;
    pose.sinceHurt += seconds;
    pose.sinceAttack += seconds;
    pose.inState = unit.state == pose.state ? pose.inState + seconds : 0;
    pose.state = unit.state;
    pose.mired = pose.mired && unit.has(UnitFlag::Slowed);
}

/// The direction to draw a blow in. A weapon that hits all round is drawn as swinging at the nearest foe.
float aimOf(const Scene& scene, const Cue& blow) {
    if (!blow.weapon || scene.rules[*blow.weapon].arc < 360) return blow.facing;
    constexpr float slack = 12; // Pixels, since drawn positions differ a little from the server's.
    float least = scene.rules[*blow.weapon].reach + slack;
    float aim = blow.facing;
    for (const UnitSighting& unit : scene.units) {
        const Kind& kind = scene.rules[unit.kind];
        if (!within(unit.position, blow.position, least + kind.radius) || unit.serial == blow.serial) continue;
        const bool rival = kind.role == Role::Player && scene.standing.features.rivals;
        if (kind.role != Role::Monster && kind.role != Role::Dummy && !rival) continue;
        least = distance(unit.position, blow.position) - kind.radius;
        aim = angleOf(unit.position - blow.position);
    }
    return aim;
}

/// How far a tower's shot has to go to the first monster near its line, or most of its range if there is none.
float spanOf(const Scene& scene, const Cue& launch, const Kind& tower) {
    constexpr float lead = 28; // Pixels, since a tower aims ahead of its target.
    const Vec2 end = launch.position + directionOf(launch.facing) * tower.range;
    float span = 0.8F * tower.range;
    for (const UnitSighting& unit : scene.units) {
        if (!within(unit.position, launch.position, span) || scene.rules[unit.kind].role != Role::Monster) continue;
        if (within(unit.position, nearestOnSegment(launch.position, end, unit.position), lead))
            span = distance(unit.position, launch.position);
    }
    return std::max({span, tower.minRange, tileSize});
}

void react(Pose& pose, const Scene& scene, const Cue& cue, float age) {
    if (cue.type == Cue::Type::Hurt) pose.sinceHurt = age;
    if (cue.type == Cue::Type::Mired) pose.mired = true;
    if (cue.type == Cue::Type::Launch && cue.tower)
        pose.towerShot = {cue.position, cue.tower->kind, spanOf(scene, cue, scene.rules[cue.tower->kind])};
    const bool work = cue.type == Cue::Type::Chop || cue.type == Cue::Type::Hew;
    if (cue.type != Cue::Type::Strike && cue.type != Cue::Type::Shot && !work) return;
    pose.sinceAttack = age;
    pose.shot = cue.type == Cue::Type::Shot;
    pose.aim = pose.shot ? cue.facing : aimOf(scene, cue);
    pose.backhand = !pose.backhand;
}

} // namespace

void Poses::update(const Scene& scene, std::span<const Cue> cues, float seconds) {
    ++frame_;
    rows_.clear();
    for (const UnitSighting& unit : scene.units) {
        const auto [entry, isNew] = poses_.try_emplace(unit.serial);
        Pose& pose = entry->second;
        if (isNew) {
            const float outOfStep = static_cast<float>(rowOf(unit.serial) % 16) / 8;
            pose = {.position = unit.position, .stride = outOfStep, .inState = Pose::longAgo, .state = unit.state};
        }
        advance(pose, unit, scene.rules[unit.kind].radius, seconds);
        pose.frame = frame_;
        rows_.push_back(&pose);
    }
    // A cue happened during the last frame, so it starts half a frame old. Otherwise a slow machine would show no
    // swing.
    const float age = std::min(seconds / 2, 0.07F);
    for (const Cue& cue : cues) {
        if (const auto entry = poses_.find(cue.serial); entry != poses_.end()) react(entry->second, scene, cue, age);
    }
    if (poses_.size() > rows_.size())
        std::erase_if(poses_, [&](const auto& entry) { return entry.second.frame != frame_; });
}

} // namespace stockade
