#include "client/render/world/structures.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/world/scatter.hpp"

namespace stockade {
namespace {

constexpr float joltSeconds = 0.3F;
constexpr float gateOpensWithin = 46;

bool joins(const Grid& grid, Tile tile) {
    return grid.obstacle(tile) == Obstacle::Wall || grid.obstacle(tile) == Obstacle::Gate;
}

/// Every fifth tile of a straight wall, whichever way it runs.
bool bearsTorch(Tile tile) { return (tile.x + 2 * tile.y) % 5 == 0; }

float phaseAt(Tile tile) { return randomAt(tile).between(0, 7); }

void paintWall(const Easel& easel, const WallPieces& pieces, Tile tile, const Placing& placing, Paint tint) {
    const auto open = [&](int x, int y) { return easel.scene.grid.obstacle(tile + Tile{x, y}) != Obstacle::Wall; };
    Mesh& bodies = easel.frame.bodies;
    // Lit by its corners, so that light runs evenly along a wall.
    Corners<Paint> light;
    std::ranges::transform(cornersOf(boxOf(tile)), light.begin(),
                           [&](Vec2 corner) { return tint * easel.lighting.onStructureAt(corner); });
    const auto [northWest, northEast, southEast, southWest] = light;
    bodies.add(pieces.top, placing, light);
    if (open(0, -1)) bodies.add(pieces.north, placing, {northWest, northEast, northEast, northWest});
    if (open(-1, 0)) bodies.add(pieces.west, placing, {northWest, northWest, southWest, southWest});
    if (open(1, 0)) bodies.add(pieces.east, placing, {northEast, northEast, southEast, southEast});
    if (bearsTorch(tile)) {
        bodies.add(easel.props.torch, {placing({0, -16})}, northWest);
        if (easel.lighting.darkness() > 0.2F) easel.burn(bodies, placing({0, -30}), 0.9F, phaseAt(tile));
    }
    if (open(0, 1)) bodies.add(pieces.south, placing, {southWest, southEast, southEast, southWest});
}

void paintSmoke(const Easel& easel, const Sprite& puff, const Placing& placing, float phase) {
    for (const float lag : {0.0F, 0.25F, 0.5F, 0.75F}) {
        const float age = std::fmod(easel.clock * 0.22F + phase + lag, 1.0F);
        const Vec2 place = placing(puff.box.centre()) + Vec2{16 * age * age + 2 * std::sin(age * 9), -34 * age};
        const Paint paint = easel.lighting.at(place) * (0.55F * std::min(age * 8, 1 - age));
        easel.frame.air.add(easel.props.puff, Placing::scaled(place, 0.45F + 0.8F * age), paint);
    }
}

/// A building that is close to falling burns.
void paintDamage(const Easel& easel, const StructureSighting& building, Footprint footprint) {
    const Box box = footprint.box();
    easel.showHealth({box.centre().x, box.max.y - 4}, (box.max.x - box.min.x) * 0.75F, building.health,
                     mix(palette::danger, palette::gold, building.health));
    Random random = randomAt(building.corner, 5);
    const auto flames = static_cast<int>((0.6F - building.health) * 3.5F * static_cast<float>(footprint.side));
    for (int flame = 0; flame < flames; ++flame) {
        const Vec2 foot{random.between(box.min.x + 8, box.max.x - 8), random.between(box.min.y, box.max.y - 20)};
        easel.burn(easel.frame.bodies, foot, random.between(0.9F, 1.5F), random.between(0, 7));
    }
}

} // namespace

const Outfit& variantAt(const Costume& costume, Tile tile) {
    if (costume.variants.size() == 1) return costume.variants.front();
    Random random = randomAt(tile, 6);
    const float share =
        random.chance(0.07F) ? random.fraction() : 0.85F * patchiness(tile, 9, 7) + random.between(-0.2F, 0.05F);
    const auto count = static_cast<float>(costume.variants.size());
    return costume.variants[static_cast<std::size_t>(std::clamp(share * count, 0.0F, count - 1))];
}

void StructurePainter::update(const Scene& scene, Box view, std::span<const Cue> cues, float seconds) {
    for (auto& [serial, jolt] : jolts_) jolt.age += seconds;
    std::erase_if(jolts_, [](const auto& entry) { return entry.second.age >= joltSeconds; });
    for (const Cue& cue : cues) {
        if (cue.type == Cue::Type::Built) jolts_[cue.serial] = {.rising = true};
        if (cue.type == Cue::Type::Damaged) jolts_.try_emplace(cue.serial);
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

void StructurePainter::light(const Easel& easel, Lighting& lighting, const StructureSighting& structure) {
    const Costume& costume = easel.wardrobe[structure.kind];
    if (costume.wall ? !bearsTorch(structure.corner) : costume.variants.front().glow == nullptr) return;
    const Footprint footprint{structure.corner, easel.scene.rules[structure.kind].side};
    const auto side = static_cast<float>(footprint.side);
    const float flicker = 1 + 0.03F * std::sin(easel.clock * 9 + phaseAt(structure.corner));
    const Vec2 from = footprint.centre() + Vec2{0, (side - 1) * 16};
    const float radius = (48 + 52 * side) * flicker;
    lighting.shine(from, radius, firelight, costume.wall ? 0.95F : 0.7F + 0.1F * side);
}

Placing StructurePainter::placingOf(const Easel& easel, const StructureSighting& structure) const {
    const Kind& kind = easel.scene.rules[structure.kind];
    Placing placing = Placing::scaled(Footprint{structure.corner, kind.side}.centre(), kind.look.scale);
    if (kind.role == Role::Tree) {
        Random random = randomAt(structure.corner, 8);
        const Vec2 nudge{random.between(-4, 4), random.between(-1, 5)};
        placing = Placing::scaled(placing.origin + nudge, kind.look.scale * random.between(0.88F, 1.12F));
        placing.down.x = 0.025F * std::sin(easel.clock * 1.4F + placing.origin.x * 0.012F + nudge.x * 0.2F);
    }
    const auto jolt = jolts_.find(structure.serial);
    if (jolt == jolts_.end()) return placing;
    const float left = 1 - jolt->second.age / joltSeconds;
    if (jolt->second.rising) {
        placing.down.y *= 1 - left * left * (3 * left - 2.2F);
    } else {
        placing.down.x +=
            left * std::sin(left * 16) * (kind.role == Role::Tree ? 0.1F : 0.05F / static_cast<float>(kind.side));
    }
    return placing;
}

bool StructurePainter::friendNear(Vec2 point) const {
    return std::any_of(friends_.begin(), friends_.end(), [&](Vec2 at) { return within(at, point, gateOpensWithin); });
}

float StructurePainter::opacityOf(const Sprite& sprite, const Placing& placing) const {
    const Box cover{placing(sprite.box.min), placing({sprite.box.max.x, 0})};
    float deepest = 0;
    for (const Vec2 player : players_) {
        deepest = std::max(deepest, std::min({player.x - cover.min.x, cover.max.x - player.x,
                                              player.y - cover.min.y - 8, cover.max.y - player.y}));
    }
    return 1 - 0.55F * std::min(deepest / 14, 1.0F);
}

void StructurePainter::paint(const Easel& easel, const StructureSighting& structure) const {
    const Kind& kind = easel.scene.rules[structure.kind];
    const Costume& costume = easel.wardrobe[structure.kind];
    const Tile tile = structure.corner;
    const Footprint footprint{tile, kind.side};
    const Placing placing = placingOf(easel, structure);
    const float soot = kind.role == Role::Tree ? 1 : 0.65F + 0.35F * structure.health;
    const Paint tint = Paint::of(kind.look.tint) * Paint{soot, soot, soot};
    if (kind.role == Role::Tree) {
        easel.castShadow(placing.origin + Vec2{4, 4}, 25 * kind.look.scale);
    } else if (!costume.gate) {
        const float size = static_cast<float>(kind.side) * tileSize / 40;
        easel.frame.floor.add(easel.props.blockShadow, Placing::scaled(placing.origin + Vec2{5, 5}, size),
                              palette::night * 0.3F);
    }
    if (costume.wall) {
        paintWall(easel, *costume.wall, tile, placing, tint);
    } else if (costume.gate) {
        const auto walled = [&](int x, int y) { return joins(easel.scene.grid, tile + Tile{x, y}) ? 1 : 0; };
        const bool sideOn = walled(0, -1) + walled(0, 1) > walled(-1, 0) + walled(1, 0);
        const Outfit& outfit = (*costume.gate)[(sideOn ? 2U : 0U) + (friendNear(placing.origin) ? 1U : 0U)];
        easel.stand(easel.frame.bodies, outfit, *outfit.still, placing, tint,
                    easel.lighting.onStructureAt(placing.origin));
    } else {
        const Outfit& outfit = kind.role == Role::Tree
                                   ? variantAt(costume, tile)
                                   : costume.variants[randomAt(tile).next() % costume.variants.size()];
        easel.stand(easel.frame.bodies, outfit, *outfit.still, placing, tint * opacityOf(*outfit.still, placing),
                    easel.lighting.onStructureAt(placing.origin + Vec2{0, 8}));
    }
    if (costume.smoke != nullptr) paintSmoke(easel, *costume.smoke, placing, phaseAt(tile));
    if (kind.role != Role::Tree && structure.health < 1) paintDamage(easel, structure, footprint);
}

void paintGhost(const Easel& easel, const BuildGhost& ghost) {
    const Kind& kind = easel.scene.rules[ghost.kind];
    const Box box = Footprint{ghost.corner, kind.side}.box();
    const Paint verdict = ghost.allowed ? palette::health : palette::danger;
    const Pen pen = easel.penOn(easel.frame.signs);
    pen.fill(box, verdict * 0.3F);
    pen.outline(box, 2, verdict);
    easel.frame.signs.add(*easel.wardrobe[ghost.kind].variants.front().still,
                          Placing::scaled(box.centre(), kind.look.scale),
                          mix(Paint::of(kind.look.tint), verdict, ghost.allowed ? 0.15F : 0.7F) * 0.7F);
    if (ghost.allowed) return;
    // A cross, so that a refusal does not rest on colour alone.
    const Corners<Vec2> ends = cornersOf(Box::around(box.centre(), 8));
    pen.line(ends[0], ends[2], 3, palette::white);
    pen.line(ends[1], ends[3], 3, palette::white);
}

} // namespace stockade
