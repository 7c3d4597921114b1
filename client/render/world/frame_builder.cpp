// Sprite batching.
//
// A draw call for each of thousands of units would be too slow. All sprites are in one atlas, so the scene is culled to
// the view, sorted from north to south (the painter's algorithm), and appended to one mesh for each layer.
//
// The number of draw calls must not depend on what is in the scene.

#include "client/render/world/frame_builder.hpp"

#include "client/render/effects/wildlife.hpp"
#include "client/render/sprites/palette.hpp"
#include "client/render/world/creatures.hpp"
#include "client/render/world/overlay.hpp"
#include "client/render/world/people.hpp"
#include "client/render/world/projectiles.hpp"
#include "client/render/world/sites.hpp"
#include "client/render/world/view_cone.hpp"

#include <cassert>
#include <ranges>

namespace stockade {
namespace {

constexpr float skyChange = 0.25F;   ///< The most that darkness changes in a second.
constexpr float farthestLight = 210; ///< Pixels.
constexpr std::uint64_t unitBit = 1U << 31U;

std::uint64_t depthKey(float y, const DrawContext& context) {
    constexpr float above = 65536; // An offset that keeps the depth positive north of the view.
    return static_cast<std::uint64_t>(std::clamp(y - context.view.min.y + above, 0.0F, 2 * above) * 16) << 32U;
}

void paintPing(const DrawContext& context, const PingMark& ping) {
    const Paint paint = paintOf(ping.player) * std::clamp(PingMark::lifetime - ping.age, 0.0F, 1.0F);
    const float ripple = std::fmod(ping.age, 1.0F);
    const float drop = std::max(1 - ping.age * 5, 0.0F);
    context.penOn(context.frame.signs).circle(ping.position, 6 + 40 * ripple, 3, paint * (1 - ripple));
    context.frame.signs.add(context.props.ping, {ping.position - Vec2{0, 15 + 40 * drop * drop}}, paint);
}

} // namespace

const Frame& FrameBuilder::build(const FrameInput& input) {
    const Scene& scene = input.scene;
    advanceTime(input);
    frame_.clear();
    spriteSets_.update(scene.rules);
    const DrawContext context{scene, spriteSets_, props_, lighting_, frame_, input.view, clock_, input.scale};
    poses_.update(scene, input.cues, input.seconds);
    structures_.update(scene, input.view, input.cues, input.seconds);
    effects_.update(context, input.cues, input.seconds);

    cullAndSort(context);
    addLights(context);
    terrain_.paint(context);
    paintLairs(context);
    paintGuardsCones(context);
    for (const std::size_t row : players_) paintNameplate(context, scene.units[row], poses_[row]);
    paintStanding(context);
    if (scene.standing.errand) paintErrandGoal(context, *scene.standing.errand);
    paintBell(context);
    effects_.paint(context);
    paintWildlife(context);
    for (const std::size_t row : players_ | std::views::reverse)
        paintThroughCover(context, scene.units[row], poses_[row]);
    if (input.ghost) paintGhost(context, *input.ghost);
    for (const PingMark& ping : input.pings) paintPing(context, ping);
    paintOverlay(context, input.overlay);
    return frame_;
}

void FrameBuilder::advanceTime(const FrameInput& input) {
    clock_ = std::fmod(clock_ + input.seconds, clockWraps);
    const float sky = darknessOf(input.scene.standing, input.scene.now);
    const float step = skyChange * input.seconds;
    darkness_ = darkness_ ? std::clamp(sky, *darkness_ - step, *darkness_ + step) : sky;
}

void FrameBuilder::cullAndSort(const DrawContext& context) {
    assert(context.scene.units.size() < unitBit && context.scene.structures.size() < unitBit);
    // For each kind, the box in which it must stand for any of its sprite to be in view.
    std::array<Box, maxTableRows + 1> showsFrom;
    showsFrom.fill(context.view.grown(2 * tileSize));
    for (std::size_t row = 0; row < std::min(context.scene.rules.kinds.size(), maxTableRows); ++row) {
        const Kind& kind = context.scene.rules.kinds[row];
        const Box sprite = spriteSets_[static_cast<KindId>(row)].variants.front().still->box;
        const Box near{context.view.min - sprite.max * kind.look.scale,
                       context.view.max - sprite.min * kind.look.scale};
        showsFrom[row] = near.grown(kind.radius + (kind.role == Role::Player ? 64 : 16));
    }
    drawOrder_.clear();
    players_.clear();
    for (std::size_t row = 0; row < context.scene.structures.size(); ++row) {
        const StructureSighting& structure = context.scene.structures[row];
        const Kind& kind = context.scene.rules[structure.kind];
        const Vec2 centre = Footprint{structure.corner, kind.side}.centre();
        if (structure.health <= 0 || !showsFrom[rowOf(structure.kind)].contains(centre)) continue;
        // A fixture sorts at its north edge, so that it is behind whoever stands on it.
        drawOrder_.push_back(depthKey(centre.y - (kind.obstacle == Obstacle::Fixture ? tileSize / 2 : 0), context) |
                             row);
    }
    for (std::size_t row = 0; row < context.scene.units.size(); ++row) {
        const UnitSighting& unit = context.scene.units[row];
        if (!showsFrom[rowOf(unit.kind)].contains(unit.position)) continue;
        // Fliers and players sort a little further south, so that a flier covers the wall that it crosses, and a player
        // covers the monsters that press on them, but for one that has them pinned.
        const Kind& kind = context.scene.rules[unit.kind];
        const float forward = kind.flies || unit.state == State::Pin ? tileSize : kind.role == Role::Player ? 10 : 0;
        drawOrder_.push_back(depthKey(unit.position.y + forward, context) | unitBit | row);
        if (kind.role == Role::Player) players_.insert(context.isOwn(unit) ? players_.begin() : players_.end(), row);
    }
    std::sort(drawOrder_.begin(), drawOrder_.end());
}

void FrameBuilder::addLights(const DrawContext& context) {
    lighting_.begin(context.view, *darkness_, clock_);
    if (*darkness_ <= 0) return;
    const Box near = context.view.grown(farthestLight);
    lightSites(context, lighting_);
    for (const UnitSighting& unit : context.scene.units) {
        const auto& light = spriteSets_[unit.kind].light;
        if (light) lighting_.addLight(unit.position, 40 + 2.5F * context.scene.rules[unit.kind].radius, *light, 0.55F);
        if (unit.has(UnitFlag::Burning)) lighting_.addLight(unit.position, 64, firelight, 0.5F);
    }
    for (const StructureSighting& structure : context.scene.structures) {
        if (structure.health > 0 &&
            near.grown(context.scene.rules[structure.kind].light).contains(centreOf(structure.corner)))
            StructurePainter::light(context, lighting_, structure);
    }
    for (const UnitSighting& unit : context.scene.units) {
        if (context.scene.rules[unit.kind].role == Role::Player)
            lighting_.addLight(unit.position, 140, mix(firelight, palette::white, 0.2F), 0.8F);
    }
    effects_.light(lighting_);
}

void FrameBuilder::paintStanding(const DrawContext& context) {
    const std::optional<Errand>& errand = context.scene.standing.errand;
    if (!errand) return paintInDepthOrder(context, drawOrder_);
    // People walk through the errand's site, so it sorts as a fixture does.
    const auto south = std::ranges::lower_bound(drawOrder_, depthKey(errand->site.y - tileSize, context));
    paintInDepthOrder(context, {drawOrder_.begin(), south});
    paintErrandSite(context, *errand);
    paintInDepthOrder(context, {south, drawOrder_.end()});
}

void FrameBuilder::paintInDepthOrder(const DrawContext& context, std::span<const std::uint64_t> keys) {
    for (const std::uint64_t key : keys) {
        const std::size_t row = key & (unitBit - 1);
        if ((key & unitBit) == 0) {
            structures_.paint(context, context.scene.structures[row]);
            continue;
        }
        const UnitSighting& unit = context.scene.units[row];
        switch (context.scene.rules[unit.kind].role) {
        case Role::Player: paintPlayer(context, unit, poses_[row]); break;
        case Role::Villager: paintVillager(context, unit, poses_[row]); break;
        case Role::Projectile: paintProjectile(context, unit, poses_[row]); break;
        default: paintCreature(context, unit, poses_[row]);
        }
    }
}

} // namespace stockade
