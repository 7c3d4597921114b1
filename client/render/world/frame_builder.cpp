#include "client/render/world/frame_builder.hpp"

#include "client/render/world/creatures.hpp"
#include "client/render/world/overlay.hpp"
#include "client/render/sprites/palette.hpp"
#include "client/render/world/people.hpp"
#include "client/render/world/projectiles.hpp"
#include "client/render/effects/wildlife.hpp"

#include <ranges>

namespace stockade {
namespace {

constexpr float skyChange = 0.25F;   ///< Darkness a second.
constexpr float farthestLight = 210; ///< Pixels.
constexpr std::uint64_t unitBit = 1U << 31U;

std::uint64_t depthKey(float y, const Easel& easel) {
    constexpr float above = 65536; // More than anything that is drawn can stand north of the view.
    return static_cast<std::uint64_t>(std::clamp(y - easel.view.min.y + above, 0.0F, 2 * above) * 16) << 32U;
}

void paintLairs(const Easel& easel) {
    for (const Vec2 lair : easel.scene.standing.forecast.lairs) {
        if (!easel.view.grown(2 * tileSize).contains(lair)) continue;
        const Paint pulse = (palette::white * (0.6F + 0.3F * std::sin(easel.clock * 3))).asLight();
        easel.frame.floor.add(easel.props.lair, {lair}, easel.lighting.onCreatureAt(lair));
        easel.frame.floor.add(easel.props.lairGlow, {lair}, pulse);
        easel.frame.floor.add(easel.props.halo, Placing::scaled(lair, 3.5F, 2.5F), palette::violet * pulse * 0.6F);
    }
}

void paintPing(const Easel& easel, const PingMark& ping) {
    const Paint paint = paintOf(ping.player) * std::clamp(PingMark::lifetime - ping.age, 0.0F, 1.0F);
    const float ripple = std::fmod(ping.age, 1.0F);
    const float drop = std::max(1 - ping.age * 5, 0.0F);
    easel.penOn(easel.frame.signs).circle(ping.position, 6 + 40 * ripple, 3, paint * (1 - ripple));
    easel.frame.signs.add(easel.props.ping, {ping.position - Vec2{0, 15 + 40 * drop * drop}}, paint);
}

} // namespace

const Frame& Composer::compose(const FrameInput& input) {
    const Scene& scene = input.scene;
    advanceTime(input);
    frame_.clear();
    wardrobe_.fit(scene.rules);
    const Easel easel{scene, wardrobe_, props_, lighting_, frame_, input.view, clock_, input.scale};
    poses_.update(scene, input.cues, input.seconds);
    structures_.update(scene, input.view, input.cues, input.seconds);
    effects_.update(easel, input.cues, input.seconds);

    gather(easel);
    kindleLights(easel);
    ground_.paint(easel);
    paintLairs(easel);
    for (const std::size_t row : players_) paintNameplate(easel, scene.units[row], poses_[row]);
    paintStanding(easel);
    effects_.paint(easel);
    paintWildlife(easel);
    for (const std::size_t row : players_ | std::views::reverse)
        paintThroughCover(easel, scene.units[row], poses_[row]);
    if (input.ghost) paintGhost(easel, *input.ghost);
    for (const PingMark& ping : input.pings) paintPing(easel, ping);
    paintOverlay(easel, input.overlay);
    return frame_;
}

void Composer::advanceTime(const FrameInput& input) {
    clock_ = std::fmod(clock_ + input.seconds, clockWraps);
    const float sky = darknessOf(input.scene.standing, input.scene.now);
    const float step = skyChange * input.seconds;
    darkness_ = darkness_ ? std::clamp(sky, *darkness_ - step, *darkness_ + step) : sky;
}

void Composer::gather(const Easel& easel) {
    // For each kind, where it must stand for any of it to show.
    std::array<Box, maxTableRows + 1> showsFrom;
    showsFrom.fill(easel.view.grown(2 * tileSize));
    for (std::size_t row = 0; row < std::min(easel.scene.rules.kinds.size(), maxTableRows); ++row) {
        const Kind& kind = easel.scene.rules.kinds[row];
        const Box sprite = wardrobe_[static_cast<KindId>(row)].variants.front().still->box;
        const Box near{easel.view.min - sprite.max * kind.look.scale, easel.view.max - sprite.min * kind.look.scale};
        showsFrom[row] = near.grown(kind.radius + (kind.role == Role::Player ? 64 : 16));
    }
    standing_.clear();
    players_.clear();
    for (std::size_t row = 0; row < easel.scene.structures.size(); ++row) {
        const StructureSighting& structure = easel.scene.structures[row];
        const Vec2 centre = Footprint{structure.corner, easel.scene.rules[structure.kind].side}.centre();
        if (structure.health > 0 && showsFrom[rowOf(structure.kind)].contains(centre))
            standing_.push_back(depthKey(centre.y, easel) | row);
    }
    for (std::size_t row = 0; row < easel.scene.units.size(); ++row) {
        const UnitSighting& unit = easel.scene.units[row];
        if (!showsFrom[rowOf(unit.kind)].contains(unit.position)) continue;
        // What flies is over the wall that it crosses, and a player is never lost under the monsters that press on
        // them.
        const Kind& kind = easel.scene.rules[unit.kind];
        const float forward = kind.flies ? tileSize : kind.role == Role::Player ? 10 : 0;
        standing_.push_back(depthKey(unit.position.y + forward, easel) | unitBit | row);
        if (kind.role == Role::Player) players_.insert(easel.isOwn(unit) ? players_.begin() : players_.end(), row);
    }
    std::sort(standing_.begin(), standing_.end());
}

void Composer::kindleLights(const Easel& easel) {
    lighting_.begin(easel.view, *darkness_, clock_);
    if (*darkness_ <= 0) return;
    const Box near = easel.view.grown(farthestLight);
    for (const Vec2 lair : easel.scene.standing.forecast.lairs) lighting_.shine(lair, 130, palette::hex, 0.6F);
    for (const UnitSighting& unit : easel.scene.units) {
        const auto& light = wardrobe_[unit.kind].light;
        if (light) lighting_.shine(unit.position, 40 + 2.5F * easel.scene.rules[unit.kind].radius, *light, 0.55F);
        if (unit.has(Mark::Burning)) lighting_.shine(unit.position, 64, firelight, 0.5F);
    }
    for (const StructureSighting& structure : easel.scene.structures) {
        if (structure.health > 0 && near.contains(centreOf(structure.corner)))
            StructurePainter::light(easel, lighting_, structure);
    }
    for (const UnitSighting& unit : easel.scene.units) {
        if (easel.scene.rules[unit.kind].role == Role::Player)
            lighting_.shine(unit.position, 140, mix(firelight, palette::white, 0.2F), 0.8F);
    }
    effects_.light(lighting_);
}

void Composer::paintStanding(const Easel& easel) {
    for (const std::uint64_t key : standing_) {
        const std::size_t row = key & (unitBit - 1);
        if ((key & unitBit) == 0) {
            structures_.paint(easel, easel.scene.structures[row]);
            continue;
        }
        const UnitSighting& unit = easel.scene.units[row];
        switch (easel.scene.rules[unit.kind].role) {
        case Role::Player: paintPlayer(easel, unit, poses_[row]); break;
        case Role::Villager: paintVillager(easel, unit, poses_[row]); break;
        case Role::Projectile: paintProjectile(easel, unit); break;
        default: paintCreature(easel, unit, poses_[row]);
        }
    }
}

} // namespace stockade
