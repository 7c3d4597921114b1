#include "server/content/tiled/canvas.hpp"

#include "server/content/tiled/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

namespace stockade::tiled {
namespace {

constexpr std::size_t largestByte = 255;

} // namespace

Paint paintOf(const Traits& traits, const Layer& layer) {
    const Traits& speaker = traits.terrain || !traits.places.empty() ? traits : layer.traits;
    Paint paint{.terrain = speaker.terrain, .places = speaker.places};
    if (!paint.places.empty() || paint.terrain == Terrain::Water) return paint;
    paint.walled = layer.traits.blocks == true;
    if (traits.blocks == true && !traits.terrain && layer.traits.blocks != false) paint.terrain = Terrain::Rock;
    return paint;
}

Canvas::Canvas(const Element& map, const LayerPlan& plan, const Limits& limits)
    : map_(map), plan_(plan), limits_(limits), range_(plan.reach), cells_(range_.area()), origin_(range_.first) {}

TileRange Canvas::bounds() const { return plan_.infinite && included_.area() > 0 ? included_ : plan_.declared; }

void Canvas::fixBounds() {
    const TileRange kept = bounds();
    if (kept.area() == 0) map_.fail("it has no tiles");
    checkSize(map_, kept, limits_);
    for (LevelObject& object : objects_) object.position -= cornerOf(kept.first - origin_);
    origin_ = kept.first;
    if (!plan_.infinite) return;

    std::vector<Cell> cells;
    cells.reserve(kept.area());
    for (int y = kept.first.y; y < kept.end.y; ++y) {
        for (int x = kept.first.x; x < kept.end.x; ++x) {
            cells.push_back(range_.contains({x, y}) ? cellAt({x, y}) : Cell{});
        }
    }
    cells_ = std::move(cells);
    range_ = kept;
}

void Canvas::spend(std::size_t tiles, const Element& source) {
    covered_ += tiles;
    if (covered_ <= limits_.covered) return;
    source.fail(fmt::format("shapes and oversized tiles cover more than the limit of {} tiles", limits_.covered));
}

void Canvas::cover(const Outline& outline, const Element& source, const std::function<void(Tile)>& visit) {
    forEachCovered(outline, range_, visit, [&](std::size_t tiles) { spend(tiles, source); });
}

void Canvas::paint(Tile tile, const Paint& paint, const Layer& layer) {
    Cell& cell = cellAt(tile);
    cell.walled = cell.walled || paint.walled;
    const auto level = static_cast<std::uint8_t>(std::min(layer.level, largestByte));
    if (!paint.terrain || level < cell.level) return;
    cell.terrain = *paint.terrain;
    cell.level = level;
    cell.suspicion = 0;
}

Terrain Canvas::terrain(Tile tile) const { return cellAt(tile).walled ? Terrain::Rock : cellAt(tile).terrain; }

bool Canvas::stopsWalking(Tile tile) const { return stopsWalkers(terrain(tile)); }

std::uint8_t Canvas::suspicion(const std::string& warning) {
    const auto number = static_cast<std::size_t>(std::ranges::find(suspicions_, warning) - suspicions_.begin());
    if (number < largestByte && number == suspicions_.size()) suspicions_.push_back(warning);
    if (number >= largestByte) suspicions_.resize(largestByte + 1, "more tiles look blocked, but are open ground");
    return static_cast<std::uint8_t>(std::min(number, largestByte));
}

void Canvas::place(LevelObject object, Point centre, int side, const Element& source) {
    if (objects_.size() == limits_.objects) {
        source.fail(fmt::format("the map is over the limit of {} objects", limits_.objects));
    }
    object.position = toWorld(centre, origin_);
    Footprint::around(object.position, side).forEachTile([&](Tile tile) {
        if (range_.contains(tile + origin_)) cellAt(tile + origin_).taken = true;
    });
    objects_.push_back(std::move(object));
}

void Canvas::finish(Level& level, Report& report) {
    std::vector<Tally> open(suspicions_.size());
    level.ground = Grid(range_.width(), range_.height());
    for (int y = range_.first.y; y < range_.end.y; ++y) {
        for (int x = range_.first.x; x < range_.end.x; ++x) {
            level.ground.setTerrain(Tile{x, y} - range_.first, terrain({x, y}));
            if (const std::uint8_t warning = cellAt({x, y}).suspicion; warning != 0 && isFree({x, y})) {
                open[warning].add(middleOf({x, y}));
            }
        }
    }
    for (std::size_t warning = 1; warning < open.size(); ++warning) {
        if (open[warning].count > 0) report.warn(suspicions_[warning], open[warning]);
    }
    level.objects = std::move(objects_);
}

std::size_t Canvas::indexOf(Tile tile) const {
    assert(range_.contains(tile));
    return static_cast<std::size_t>(tile.y - range_.first.y) * range_.width() + (tile.x - range_.first.x);
}

} // namespace stockade::tiled
