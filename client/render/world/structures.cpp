#include "client/render/world/structures.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/world/scatter.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"

namespace stockade {
namespace {

constexpr float joltSeconds = 0.3F;
constexpr float gateOpensWithin = 46;
constexpr float reloadSeconds = 1.4F;
constexpr float stabSeconds = 0.2F;
constexpr float aimKeptSeconds = 60;

bool joins(const Grid& grid, Tile tile) {
    return grid.obstacle(tile) == Obstacle::Wall || grid.obstacle(tile) == Obstacle::Gate;
}

/// Every fifth tile of a straight wall, whichever way it runs. Where light counts in play, walls have none to give.
bool bearsSconce(const DrawContext& context, Tile tile) {
    return !context.spriteSets.rulesGiveLight() && (tile.x + 2 * tile.y) % 5 == 0;
}

float phaseAt(Tile tile) { return randomAt(tile).between(0, 7); }

void paintWall(const DrawContext& context, const WallPieces& pieces, Tile tile, const SpriteTransform& transform,
               Paint tint) {
    const auto open = [&](int x, int y) { return context.scene.grid.obstacle(tile + Tile{x, y}) != Obstacle::Wall; };
    Mesh& bodies = context.frame.bodies;
    // Lit by its corners, so that light runs evenly along a wall.
    Corners<Paint> light;
    std::ranges::transform(cornersOf(boxOf(tile)), light.begin(),
                           [&](Vec2 corner) { return tint * context.lighting.onStructureAt(corner); });
    const auto [northWest, northEast, southEast, southWest] = light;
    bodies.add(pieces.top, transform, light);
    if (open(0, -1)) bodies.add(pieces.north, transform, {northWest, northEast, northEast, northWest});
    if (open(-1, 0)) bodies.add(pieces.west, transform, {northWest, northWest, southWest, southWest});
    if (open(1, 0)) bodies.add(pieces.east, transform, {northEast, northEast, southEast, southEast});
    if (bearsSconce(context, tile)) {
        bodies.add(context.props.sconce, {transform({0, -16})}, northWest);
        if (context.lighting.darkness() > 0.2F) context.addFlame(bodies, transform({0, -30}), 0.9F, phaseAt(tile));
    }
    if (open(0, 1)) bodies.add(pieces.south, transform, {southWest, southEast, southEast, southWest});
}

void paintSmoke(const DrawContext& context, const Sprite& puff, const SpriteTransform& transform, float phase) {
    for (const float lag : {0.0F, 0.25F, 0.5F, 0.75F}) {
        const float age = std::fmod(context.clock * 0.22F + phase + lag, 1.0F);
        const Vec2 place = transform(puff.box.centre()) + Vec2{16 * age * age + 2 * std::sin(age * 9), -34 * age};
        const Paint paint = context.lighting.at(place) * (0.55F * std::min(age * 8, 1 - age));
        context.frame.air.add(context.props.puff, SpriteTransform::scaled(place, 0.45F + 0.8F * age), paint);
    }
}

/// A torch burns, or smoulders if it has been put out.
void paintFlame(const DrawContext& context, const StructureSighting& torch, const Sprite& mark,
                const SpriteTransform& transform) {
    const Kind& kind = context.scene.rules[torch.kind];
    if (kind.light > 0 && !shines(kind, torch.health))
        return paintSmoke(context, mark, transform, phaseAt(torch.corner));
    context.addFlame(context.frame.bodies, transform(mark.box.centre()), 1.35F * kind.look.scale,
                     phaseAt(torch.corner));
}

void castShadow(const DrawContext& context, const Kind& kind, const SpriteSet& sprites, Vec2 origin) {
    if (kind.role == Role::Tree) return context.castShadow(origin + Vec2{4, 4}, 25 * kind.look.scale);
    if (sprites.flame != nullptr) return context.castShadow(origin + Vec2{2, 9}, 11 * kind.look.scale);
    if (sprites.gate || kind.obstacle == Obstacle::Fixture) return;
    const float size = static_cast<float>(kind.side) * tileSize / 40;
    context.frame.floor.add(context.props.blockShadow, SpriteTransform::scaled(origin + Vec2{5, 5}, size),
                            palette::night * 0.3F);
}

/// A building that is close to falling burns, unless it is a fixture or a wall of stone.
void paintDamage(const DrawContext& context, const StructureSighting& building, Footprint footprint) {
    const Box box = footprint.box();
    context.showHealth({box.centre().x, box.max.y - 4}, (box.max.x - box.min.x) * 0.75F, building.health,
                       mix(palette::danger, palette::gold, building.health));
    const Kind& kind = context.scene.rules[building.kind];
    if (kind.obstacle == Obstacle::Fixture || (kind.stone > 0 && kind.obstacle != Obstacle::Building)) return;
    Random random = randomAt(building.corner, 5);
    const auto flames = static_cast<int>((0.6F - building.health) * 3.5F * static_cast<float>(footprint.side));
    for (int flame = 0; flame < flames; ++flame) {
        const Vec2 foot{random.between(box.min.x + 8, box.max.x - 8), random.between(box.min.y, box.max.y - 20)};
        context.addFlame(context.frame.bodies, foot, random.between(0.9F, 1.5F), random.between(0, 7));
    }
}

} // namespace

const SpriteVariant& variantAt(const SpriteSet& sprites, Tile tile) {
    if (sprites.variants.size() == 1) return sprites.variants.front();
    Random random = randomAt(tile, 6);
    const float share =
        random.chance(0.07F) ? random.fraction() : 0.85F * patchiness(tile, 9, 7) + random.between(-0.2F, 0.05F);
    const auto count = static_cast<float>(sprites.variants.size());
    return sprites.variants[static_cast<std::size_t>(std::clamp(share * count, 0.0F, count - 1))];
}

void StructurePainter::update(const Scene& scene, Box view, std::span<const Cue> cues, float seconds) {
    for (auto& [serial, jolt] : jolts_) jolt.age += seconds;
    std::erase_if(jolts_, [](const auto& entry) { return entry.second.age >= joltSeconds; });
    for (auto& [serial, firing] : firings_) firing.age += seconds;
    std::erase_if(firings_, [](const auto& entry) { return entry.second.age >= aimKeptSeconds; });
    for (const Cue& cue : cues) {
        if (cue.type == Cue::Type::Built) jolts_[cue.serial] = {.rising = true};
        if (cue.type == Cue::Type::Improved) jolts_[cue.serial] = {.rising = true, .gleaming = true};
        if (cue.type == Cue::Type::Launch && cue.tower)
            firings_[cue.tower->serial] = {.side = directionOf(cue.facing).x < 0 ? -1.0F : 1.0F};
        if (cue.type != Cue::Type::Damaged) continue;
        jolts_.try_emplace(cue.serial);
        if (scene.rules[cue.kind].obstacle == Obstacle::Fixture) firings_[cue.serial] = {};
    }
    friends_.clear();
    players_.clear();
    for (const UnitSighting& unit : scene.units) {
        const Role role = scene.rules[unit.kind].role;
        if ((role != Role::Player && role != Role::Villager) || !view.grown(tileSize).contains(unit.position)) continue;
        friends_.push_back(unit.position);
        if (role == Role::Player) players_.push_back(unit.position);
    }
}

void StructurePainter::light(const DrawContext& context, Lighting& lighting, const StructureSighting& structure) {
    const SpriteSet& sprites = context.spriteSets[structure.kind];
    const Kind& kind = context.scene.rules[structure.kind];
    const bool glows = sprites.wall ? bearsSconce(context, structure.corner) : sprites.variants.front().glow != nullptr;
    if (!glows && kind.light <= 0) return;
    const Footprint footprint{structure.corner, kind.side};
    const auto side = static_cast<float>(footprint.side);
    const float flicker = 1 + 0.03F * std::sin(context.clock * 9 + phaseAt(structure.corner));
    const Vec2 doorstep = footprint.centre() + Vec2{0, (side - 1) * 16};
    if (kind.light > 0) {
        if (shines(kind, structure.health)) lighting.addLamp(footprint.centre(), kind.light, 0.96F * flicker);
    } else if (context.spriteSets.rulesGiveLight()) {
        // A window lights only its doorstep, so that nobody takes it for light that towers see by.
        lighting.addLight(doorstep, (30 + 26 * side) * flicker, sprites.light.value_or(firelight), 0.6F);
    } else {
        lighting.addLight(doorstep, (48 + 52 * side) * flicker, firelight, sprites.wall ? 0.95F : 0.7F + 0.1F * side);
    }
}

SpriteTransform StructurePainter::transformOf(const DrawContext& context, const StructureSighting& structure) const {
    const Kind& kind = context.scene.rules[structure.kind];
    SpriteTransform transform =
        SpriteTransform::scaled(Footprint{structure.corner, kind.side}.centre(), kind.look.scale);
    if (kind.role == Role::Tree) {
        Random random = randomAt(structure.corner, 8);
        const Vec2 nudge{random.between(-4, 4), random.between(-1, 5)};
        transform = SpriteTransform::scaled(transform.origin + nudge, kind.look.scale * random.between(0.88F, 1.12F));
        transform.down.x = 0.025F * std::sin(context.clock * 1.4F + transform.origin.x * 0.012F + nudge.x * 0.2F);
    }
    const auto jolt = jolts_.find(structure.serial);
    if (jolt == jolts_.end()) return transform;
    const float left = 1 - jolt->second.age / joltSeconds;
    if (jolt->second.rising) {
        transform.down.y *= 1 - left * left * (3 * left - 2.2F);
    } else {
        transform.down.x +=
            left * std::sin(left * 16) * (kind.role == Role::Tree ? 0.1F : 0.05F / static_cast<float>(kind.side));
    }
    return transform;
}

bool StructurePainter::friendNear(Vec2 point) const {
    return std::any_of(friends_.begin(), friends_.end(), [&](Vec2 at) { return within(at, point, gateOpensWithin); });
}

float StructurePainter::opacityOf(const Sprite& sprite, const SpriteTransform& transform) const {
    const Box cover{transform(sprite.box.min), transform({sprite.box.max.x, 0})};
    float deepest = 0;
    for (const Vec2 player : players_) {
        deepest = std::max(deepest, std::min({player.x - cover.min.x, cover.max.x - player.x,
                                              player.y - cover.min.y - 8, cover.max.y - player.y}));
    }
    return 1 - 0.55F * std::min(deepest / 14, 1.0F);
}

void StructurePainter::paint(const DrawContext& context, const StructureSighting& structure) const {
    const Kind& kind = context.scene.rules[structure.kind];
    const SpriteSet& sprites = context.spriteSets[structure.kind];
    const Tile tile = structure.corner;
    const Footprint footprint{tile, kind.side};
    const SpriteTransform transform = transformOf(context, structure);
    const float soot = kind.role == Role::Tree ? 1 : 0.65F + 0.35F * structure.health;
    const Paint tint = Paint::of(kind.look.tint) * Paint{soot, soot, soot};
    castShadow(context, kind, sprites, transform.origin);
    if (sprites.wall) {
        paintWall(context, *sprites.wall, tile, transform, tint);
    } else if (sprites.gate) {
        const auto walled = [&](int x, int y) { return joins(context.scene.grid, tile + Tile{x, y}) ? 1 : 0; };
        const bool sideOn = walled(0, -1) + walled(0, 1) > walled(-1, 0) + walled(1, 0);
        const SpriteVariant& variant = (*sprites.gate)[(sideOn ? 2U : 0U) + (friendNear(transform.origin) ? 1U : 0U)];
        context.addLit(context.frame.bodies, variant, *variant.still, transform, tint,
                       context.lighting.onStructureAt(transform.origin));
    } else {
        paintBuilding(context, structure, transform, tint);
    }
    if (sprites.flame != nullptr) paintFlame(context, structure, *sprites.flame, transform);
    if (sprites.smoke != nullptr) paintSmoke(context, *sprites.smoke, transform, phaseAt(tile));
    if (kind.role != Role::Tree && structure.health < 1) paintDamage(context, structure, footprint);
}

void StructurePainter::paintBuilding(const DrawContext& context, const StructureSighting& structure,
                                     SpriteTransform transform, Paint tint) const {
    const Kind& kind = context.scene.rules[structure.kind];
    const SpriteSet& sprites = context.spriteSets[structure.kind];
    const SpriteVariant* variant = kind.role == Role::Tree
                                       ? &variantAt(sprites, structure.corner)
                                       : &sprites.variants[randomAt(structure.corner).next() % sprites.variants.size()];
    if (sprites.out) variant = &*sprites.out; // Its flame is drawn apart, so that it flickers.
    if (kind.obstacle != Obstacle::Fixture) tint = tint * opacityOf(*variant->still, transform);
    float gleam = 0;
    if (const auto found = firings_.find(structure.serial); found != firings_.end()) {
        const auto [age, side] = found->second;
        const float recoil = std::max(1 - age / joltSeconds, 0.0F);
        if (sprites.loosed) {
            if (age < (sprites.flat ? stabSeconds : reloadSeconds)) variant = &*sprites.loosed;
            transform.across = transform.across * side;
            transform.down.x += 0.07F * side * recoil * recoil;
        }
        if (sprites.light) gleam = 0.5F * recoil;
    }
    if (const auto jolt = jolts_.find(structure.serial); jolt != jolts_.end() && jolt->second.gleaming)
        gleam = 1 - jolt->second.age / joltSeconds;
    Mesh& layer = sprites.flat ? context.frame.ground : context.frame.bodies;
    context.addLit(layer, *variant, *variant->still, transform, tint,
                   context.lighting.onStructureAt(transform.origin + Vec2{0, 8}));
    if (gleam > 0) layer.add(*variant->still, transform, (palette::white * gleam).asLight());
}

void paintGhost(const DrawContext& context, const BuildGhost& ghost) {
    const Kind& kind = context.scene.rules[ghost.kind];
    const Box box = Footprint{ghost.corner, kind.side}.box();
    const Paint verdict = ghost.allowed ? palette::health : palette::danger;
    const Pen pen = context.penOn(context.frame.signs);
    pen.fill(box, verdict * 0.3F);
    pen.outline(box, 2, verdict);
    context.frame.signs.add(*context.spriteSets[ghost.kind].variants.front().still,
                            SpriteTransform::scaled(box.centre(), kind.look.scale),
                            mix(Paint::of(kind.look.tint), verdict, ghost.allowed ? 0.15F : 0.7F) * 0.7F);
    if (ghost.allowed) return;
    // A cross, so that a refusal does not rest on colour alone.
    const Corners<Vec2> ends = cornersOf(Box::around(box.centre(), 8));
    pen.line(ends[0], ends[2], 3, palette::white);
    pen.line(ends[1], ends[3], 3, palette::white);
}

} // namespace stockade
