// Terrain, by marching squares on the dual grid.
//
// Square tiles would show hard corners. Each quad therefore lies between the centres of four tiles, and takes the cell
// of a terrain's sheet that shows which of the four have that terrain. The bits of a case are its corners: north-west,
// north-east, south-west, south-east. Rock rises in terraces by its distance from open ground.
//
// All variety is a hash of the tile, so every player sees the same ground and nothing is stored.

#include "client/render/world/terrain.hpp"

#include "client/render/world/scatter.hpp"

namespace stockade {
namespace {

constexpr Corners<Tile> cornerSteps{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr Corners<unsigned> cornerBits{1, 2, 8, 4};
constexpr unsigned allCorners = 15;
constexpr int topTier = 4;
constexpr int deepestRock = 9; ///< Rock this many tiles from its edge is all on the top tier.
constexpr Paint foothill{0.95F, 0.95F, 0.88F};
constexpr float rockRise = 15; ///< Pixels from the ground to the top of a cliff.
constexpr float cliffSink = 3; ///< Pixels from the ground down to a cliff's foot.

/// The texels of one cell of a terrain's sheet, which is four cells square.
Box sheetCell(const Sprite& sheet, int cell) {
    const float density = (sheet.texels.max.x - sheet.texels.min.x) / sheet.size().x;
    const Vec2 corner = sheet.texels.min + (cornerOf({cell % 4, cell / 4}) - sheet.box.min) * density;
    return {corner, corner + Vec2{tileSize, tileSize} * density};
}

Box sheetCase(const Sprite& sheet, unsigned corners) {
    constexpr std::array cells{15, 11, 12, 10, 14, 2, 7, 9, 3, 13, 8, 4, 0, 6, 1, 5};
    // Inset by a texel, so that filtering does not reach the next cell.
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

int tierAt(Tile tile, int depth) {
    if (depth <= 1) return depth;
    const float inward = static_cast<float>(depth) - 2.6F * patchiness(tile, 4, 10);
    return std::clamp(1 + static_cast<int>(inward / 2.1F + 0.25F), 1, topTier);
}

std::vector<const Sprite*> spritesNamed(const Atlas& atlas, std::initializer_list<std::pair<const char*, int>> shares) {
    std::vector<const Sprite*> sprites;
    for (const auto& [name, share] : shares) sprites.insert(sprites.end(), share, &atlas[name]);
    return sprites;
}

} // namespace

struct TerrainPainter::Cell {
    Corners<Vec2> places;
    Corners<Paint> light;
    Corners<Paint> turf;
    std::array<unsigned, 5> corners{}; ///< For each terrain, a bit for each corner that has it.

    [[nodiscard]] unsigned of(Terrain terrain) const { return corners[rowOf(terrain) % corners.size()]; }
};

TerrainPainter::TerrainPainter(const Atlas& atlas)
    : grass_(atlas["grass"]), dirt_(atlas["dirt"]), floor_(atlas["floor"]), shore_(atlas["shore"]),
      water_(atlas["water"]), cliff_(atlas["cliff"]), rock_(atlas["rock"]), snow_(atlas["snow"]),
      details_{spritesNamed(atlas, {{"tuft", 9},
                                    {"tuft.2", 8},
                                    {"fern", 3},
                                    {"daisies", 3},
                                    {"buttercups", 2},
                                    {"poppies", 2},
                                    {"bluebells", 2},
                                    {"bush", 2},
                                    {"stones", 1},
                                    {"mushrooms", 1}}),
               spritesNamed(atlas, {{"pebbles", 2}, {"ruts", 3}}), spritesNamed(atlas, {{"crack", 2}, {"tuft", 1}}),
               spritesNamed(atlas, {{"ripple", 1}}),
               spritesNamed(atlas, {{"crag", 3}, {"slab", 3}, {"crack", 2}, {"moss", 3}, {"scrub", 2}})},
      shallows_(spritesNamed(atlas, {{"lily", 1}, {"reeds", 1}})),
      summit_(spritesNamed(atlas, {{"peak", 1}, {"drift", 2}})) {}

void TerrainPainter::paint(const DrawContext& context) {
    const Box covered = context.view.grown(4 * tileSize);
    measureRockDepth(context.scene.grid, covered);
    vertices_.cover(covered, {});
    forEachTileIn(covered, [&](Tile tile) {
        Vertex& vertex = vertices_[tile];
        vertex.terrain = context.scene.grid.terrain(tile);
        vertex.tier = tierAt(tile, depths_[tile]);
        // A random offset hides the regular grid.
        Random random = randomAt(tile);
        const float nudge = vertex.terrain == Terrain::Floor ? 0.7F : vertex.tier > 1 ? 6 : 3.5F;
        vertex.position = centreOf(tile) + Vec2{random.between(-nudge, nudge), random.between(-nudge, nudge)};
        vertex.haze = context.lighting.hazeOn(tile);
        // Stone and water are blue enough under the moon.
        if (vertex.terrain != Terrain::Grass && vertex.terrain != Terrain::Dirt) vertex.haze.blue = 0;
        const Paint turf = turfAt(tile);
        vertex.turf = context.lighting.on(tile) * turf;
        vertex.light = context.lighting.on(tile) * Paint{turf.green + 0.03F, turf.green + 0.03F, turf.green + 0.03F};
    });
    const Box cells{context.view.min - Vec2{24, 24}, context.view.max + Vec2{-8, 8}};
    const Vec2 highest{0, topTier * rockRise};
    forEachTileIn(cells, [&](Tile tile) { paintLowland(context.frame.ground, tile); });
    rocky_.clear();
    forEachTileIn({cells.min, cells.max + highest}, [&](Tile tile) {
        if (risenAt(tile, 1) != 0) rocky_.push_back(tile);
    });
    for (int tier = 1; tier <= topTier; ++tier) paintRock(context.frame.ground, tier);
    const Box strewn = context.view.grown(tileSize);
    forEachTileIn({strewn.min, strewn.max + highest}, [&](Tile tile) { scatterDetail(context, tile); });
    if (context.lighting.darkness() > 0) forEachTileIn(cells, [&](Tile tile) { paintHaze(context, tile); });
}

void TerrainPainter::measureRockDepth(const Grid& grid, Box area) {
    const Box measured = area.grown(deepestRock * tileSize);
    const Tile ends = tileAt(measured.min) + tileAt(measured.max);
    depths_.cover(measured, deepestRock);
    const auto relax = [&](Tile tile, int back) {
        const int nearer = std::min(depths_[tile + Tile{back, 0}], depths_[tile + Tile{0, back}]);
        depths_[tile] = grid.terrain(tile) == Terrain::Rock ? std::min(depths_[tile], nearer + 1) : 0;
    };
    forEachTileIn(measured, [&](Tile tile) { relax(tile, -1); });
    forEachTileIn(measured, [&](Tile tile) { relax(ends - tile, 1); });
}

unsigned TerrainPainter::risenAt(Tile tile, int tier) const {
    unsigned corners = 0;
    for (std::size_t corner = 0; corner < 4; ++corner)
        corners |= vertices_[tile + cornerSteps[corner]].tier >= tier ? cornerBits[corner] : 0;
    return corners;
}

bool TerrainPainter::buried(Tile tile, int underTier) const {
    return vertices_[tile].tier >= underTier && risenAt(tile, underTier) == allCorners &&
           risenAt(tile + Tile{0, 1}, underTier) == allCorners;
}

TerrainPainter::Cell TerrainPainter::cellAt(Tile tile) const {
    Cell cell;
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const Vertex& vertex = vertices_[tile + cornerSteps[corner]];
        cell.places[corner] = vertex.position;
        cell.light[corner] = vertex.light;
        cell.turf[corner] = vertex.turf;
        cell.corners[rowOf(vertex.terrain) % cell.corners.size()] |= cornerBits[corner];
    }
    return cell;
}

void TerrainPainter::paintLowland(Mesh& mesh, Tile tile) const {
    if (buried(tile, 1)) return;
    const Cell cell = cellAt(tile);
    const unsigned water = cell.of(Terrain::Water);
    const unsigned rock = cell.of(Terrain::Rock);
    const unsigned floor = cell.of(Terrain::Floor);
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

void TerrainPainter::paintRock(Mesh& mesh, int tier) const {
    const float foot = rockRise * static_cast<float>(tier - 1);
    for (const Tile tile : rocky_) {
        const unsigned rock = risenAt(tile, tier);
        if (rock == 0 || buried(tile, tier)) continue;
        const Cell cell = cellAt(tile);
        mesh.add(lowered(cell.places, cliffSink - foot), sheetCase(cliff_, rock), cell.light);
    }
    for (const Tile tile : rocky_) {
        const unsigned rock = risenAt(tile, tier);
        if (rock == 0 || buried(tile, tier + 1)) continue;
        Cell cell = cellAt(tile);
        for (Paint& light : cell.light) light = tier == 1 ? light * foothill : light;
        mesh.add(lowered(cell.places, -foot - rockRise), sheetCase(tier == topTier ? snow_ : rock_, rock), cell.light);
    }
}

void TerrainPainter::paintHaze(const DrawContext& context, Tile tile) const {
    Corners<Vec2> places;
    Corners<Paint> haze;
    for (std::size_t corner = 0; corner < 4; ++corner) {
        places[corner] = centreOf(tile + cornerSteps[corner]);
        haze[corner] = vertices_[tile + cornerSteps[corner]].haze;
    }
    context.penOn(context.frame.floor).fill(places, haze);
}

void TerrainPainter::scatterDetail(const DrawContext& context, Tile tile) const {
    const Vertex& vertex = vertices_[tile];
    Random random = randomAt(tile, 3);
    const bool paved = vertex.terrain == Terrain::Floor;
    const bool wet = vertex.terrain == Terrain::Water;
    if (!random.chance(paved ? 0.08F : (wet ? 0.35F : 0.14F) + 0.6F * patchiness(tile, 4, 4))) return;
    const auto same = [&](int x, int y) {
        const Vertex& other = vertices_[tile + Tile{x, y}];
        return other.terrain == vertex.terrain && other.tier == vertex.tier;
    };
    const bool inland = same(1, 0) && same(-1, 0) && same(0, 1) && same(0, -1);
    const auto& choices = vertex.tier == topTier ? summit_
                          : wet && !inland       ? shallows_
                                                 : details_[rowOf(vertex.terrain) % details_.size()];
    const Sprite& sprite = *choices[random.next() % choices.size()];
    const float spread = inland ? 12 : 2;
    Vec2 place = vertex.position + Vec2{random.between(-spread, spread), random.between(-spread, spread)};
    Paint paint = vertex.light;
    float size = random.between(0.8F, 1.15F);
    float sway = 0;
    if (vertex.tier > 0) {
        place.y -= rockRise * static_cast<float>(vertex.tier);
        size *= inland ? 1.2F : 0.6F;
    } else if (wet && inland) {
        const float swell = context.clock * 1.1F + random.between(0, 7);
        place.x += 3 * std::cos(swell);
        paint = mix(paint, Paint{}, 0.6F) * (0.5F + 0.4F * std::sin(swell));
    } else if (wet || vertex.terrain == Terrain::Grass) {
        sway = 0.07F * std::sin(context.clock * 1.4F + place.x * 0.012F);
    }
    context.frame.ground.add(sprite, {place, {random.chance(0.5F) ? size : -size, 0}, {sway, size}}, paint);
}

} // namespace stockade
