#include "client/render/ground.hpp"

#include "client/render/scatter.hpp"

namespace stockade {
namespace {

constexpr unsigned allCorners = 15;
constexpr float rockRise = 15; ///< From the map's plane to the top of a cliff.
constexpr float cliffSink = 3; ///< And down to its foot.

/// A sheet is four cells square. The bits of a case are its corners: north-west, north-east, south-west, south-east.
Box sheetCell(const Sprite& sheet, int cell) {
    const float density = (sheet.texels.max.x - sheet.texels.min.x) / sheet.size().x;
    const Vec2 corner = sheet.texels.min + (cornerOf({cell % 4, cell / 4}) - sheet.box.min) * density;
    return {corner, corner + Vec2{tileSize, tileSize} * density};
}

Box sheetCase(const Sprite& sheet, unsigned corners) {
    constexpr std::array cells{15, 11, 12, 10, 14, 2, 7, 9, 3, 13, 8, 4, 0, 6, 1, 5};
    // A texel in, so that filtering does not reach the next cell.
    return sheetCell(sheet, cells[corners]).grown(-1);
}

Corners<Vec2> lowered(Corners<Vec2> places, float by) {
    for (Vec2& place : places) place.y += by;
    return places;
}

Paint turfAt(Tile tile) {
    const float dry = patchiness(tile, 7, 1);
    const float shade = 0.86F + 0.14F * patchiness(tile, 3, 2);
    return {shade * (0.76F + 0.24F * dry), shade * (0.95F + 0.05F * dry), shade * (1 - 0.1F * dry)};
}

std::vector<const Sprite*> spritesNamed(const Atlas& atlas, std::initializer_list<std::string_view> names) {
    std::vector<const Sprite*> sprites;
    for (const std::string_view name : names) sprites.push_back(&atlas[name]);
    return sprites;
}

} // namespace

struct Ground::Cell {
    Corners<Vec2> places;
    Corners<Paint> light;
    Corners<Paint> turf;
    std::array<unsigned, 5> corners{}; ///< By terrain.

    [[nodiscard]] unsigned of(Terrain terrain) const { return corners[rowOf(terrain) % corners.size()]; }
};

Ground::Ground(const Atlas& atlas)
    : grass_(atlas["grass"]), dirt_(atlas["dirt"]), floor_(atlas["floor"]), shore_(atlas["shore"]),
      water_(atlas["water"]), cliff_(atlas["cliff"]), rock_(atlas["rock"]),
      details_{spritesNamed(atlas, {"tuft", "tuft", "tuft", "tuft", "tuft", "tuft.2", "tuft.2", "tuft.2", "tuft.2",
                                    "tuft", "tuft.2", "fern", "daisies", "daisies", "poppies", "mushrooms"}),
               spritesNamed(atlas, {"pebbles", "ruts", "ruts"}), spritesNamed(atlas, {"crack", "crack", "tuft"}),
               spritesNamed(atlas, {"ripple"}), spritesNamed(atlas, {"crag", "crag", "crack", "moss", "pebbles"})},
      lily_(atlas["lily"]) {}

void Ground::paint(const Easel& easel) {
    const Box covered = easel.view.grown(3 * tileSize);
    knots_.cover(covered, {});
    forEachTileIn(covered, [&](Tile tile) {
        Knot& knot = knots_[tile];
        knot.terrain = easel.scene.grid.terrain(tile);
        // A nudge hides the grid.
        Random random = randomAt(tile);
        const float nudge = knot.terrain == Terrain::Floor ? 0.7F : 3.5F;
        knot.position = centreOf(tile) + Vec2{random.between(-nudge, nudge), random.between(-nudge, nudge)};
        const Paint turf = turfAt(tile);
        knot.turf = easel.lighting.on(tile) * turf;
        knot.light = easel.lighting.on(tile) * Paint{turf.green + 0.03F, turf.green + 0.03F, turf.green + 0.03F};
    });
    const Box cells{easel.view.min - Vec2{24, 24}, easel.view.max + Vec2{-8, 8}};
    forEachTileIn(cells, [&](Tile tile) { paintLowland(easel.frame.ground, tile); });
    paintRock(easel.frame.ground, cells);
    forEachTileIn(easel.view.grown(tileSize), [&](Tile tile) { scatterDetail(easel, tile); });
}

Ground::Cell Ground::cellAt(Tile tile) const {
    constexpr Corners<Tile> offsets{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    constexpr Corners<unsigned> bits{1, 2, 8, 4};
    Cell cell;
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const Knot& knot = knots_[tile + offsets[corner]];
        cell.places[corner] = knot.position;
        cell.light[corner] = knot.light;
        cell.turf[corner] = knot.turf;
        cell.corners[rowOf(knot.terrain) % cell.corners.size()] |= bits[corner];
    }
    return cell;
}

void Ground::paintLowland(Mesh& mesh, Tile tile) const {
    const Cell cell = cellAt(tile);
    const unsigned water = cell.of(Terrain::Water);
    const unsigned rock = cell.of(Terrain::Rock);
    const unsigned floor = cell.of(Terrain::Floor);
    if (rock == allCorners && cellAt(tile + Tile{0, 1}).of(Terrain::Rock) == allCorners) return;
    // Earth runs on under its neighbours, so that no grass shows between them.
    const unsigned dirt = cell.of(Terrain::Dirt) == 0 ? 0 : allCorners & ~cell.of(Terrain::Grass);
    if (dirt != allCorners && water != allCorners && floor != allCorners)
        mesh.add(cell.places, sheetCell(grass_, (tile.y & 3) * 4 + (tile.x & 3)), cell.turf);
    if (dirt != 0) mesh.add(cell.places, sheetCase(dirt_, dirt), cell.light);
    if (floor != 0) mesh.add(cell.places, sheetCase(floor_, floor), cell.light);
    if (water == 0) return;
    const unsigned pool = water | rock;
    if (pool != allCorners) mesh.add(cell.places, sheetCase(shore_, pool), cell.light);
    mesh.add(cell.places, sheetCase(water_, pool), cell.light);
}

void Ground::paintRock(Mesh& mesh, Box area) const {
    forEachTileIn(area, [&](Tile tile) {
        const Cell cell = cellAt(tile);
        const unsigned rock = cell.of(Terrain::Rock);
        if (rock == 0 || (rock == allCorners && cellAt(tile + Tile{0, 1}).of(Terrain::Rock) == allCorners)) return;
        mesh.add(lowered(cell.places, cliffSink), sheetCase(cliff_, rock), cell.light);
    });
    forEachTileIn(area, [&](Tile tile) {
        const Cell cell = cellAt(tile);
        const unsigned rock = cell.of(Terrain::Rock);
        if (rock != 0) mesh.add(lowered(cell.places, -rockRise), sheetCase(rock_, rock), cell.light);
    });
}

void Ground::scatterDetail(const Easel& easel, Tile tile) const {
    const Knot& knot = knots_[tile];
    Random random = randomAt(tile, 3);
    const bool paved = knot.terrain == Terrain::Floor;
    if (!random.chance(paved ? 0.08F : 0.12F + 0.5F * patchiness(tile, 4, 4))) return;
    const auto& choices = details_[rowOf(knot.terrain) % details_.size()];
    const Sprite* sprite = choices[static_cast<std::size_t>(random.below(static_cast<int>(choices.size())))];
    const auto same = [&](int x, int y) { return knots_[tile + Tile{x, y}].terrain == knot.terrain; };
    const bool inland = same(1, 0) && same(-1, 0) && same(0, 1) && same(0, -1);
    const float spread = inland ? 12 : 2;
    Vec2 place = knot.position + Vec2{random.between(-spread, spread), random.between(-spread, spread)};
    Paint paint = knot.light;
    float size = random.between(0.8F, 1.15F);
    if (knot.terrain == Terrain::Rock) {
        place.y -= rockRise;
        size *= inland ? 1.3F : 0.8F;
    } else if (knot.terrain == Terrain::Water && !inland) {
        sprite = &lily_;
    } else if (knot.terrain == Terrain::Water) {
        const float swell = easel.clock * 1.1F + random.between(0, 7);
        place.x += 3 * std::cos(swell);
        paint = paint * (0.4F + 0.35F * std::sin(swell));
    }
    easel.frame.ground.add(*sprite, Placing::scaled(place, random.chance(0.5F) ? size : -size, size), paint);
}

} // namespace stockade
