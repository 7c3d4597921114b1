#include "server/content/tiled/tile_layers.hpp"

#include "server/content/tiled/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace stockade::tiled {
namespace {

/// What one tile does on one layer, worked out once for all the places where it is painted.
struct Brush {
    Paint paint;
    const Kind* kind = nullptr;
    Point size;             ///< Of the picture, in tiles.
    Point offset;           ///< Of the picture, in tiles.
    bool oversized = false; ///< The picture is mostly on tiles other than its own.
    bool unsaid = false;    ///< Neither the tile nor the layer says whether it blocks.
    std::uint8_t suspicion = 0;
    Tally places;
};

class LayerPainter {
public:
    LayerPainter(const Layer& layer, Point mapTile, const Project& project, Canvas& canvas, Report& report)
        : layer_(layer), mapTile_(mapTile), project_(project), canvas_(canvas), report_(report) {}

    /// True if the layer bears on the game.
    bool paint(const Palette& palette, PaintedLayers& result, bool groundIsKnown) {
        LayerCount count{layer_.name};
        const auto earlier = std::ssize(canvas_.objects());
        for (const Patch& patch : layer_.patches) {
            const std::vector<Gid> gids = decodeTiles(patch.data, patch.holder, patch.range.area());
            auto gid = gids.begin();
            for (int y = patch.range.first.y; y < patch.range.end.y; ++y) {
                for (int x = patch.range.first.x; x < patch.range.end.x; ++x, ++gid) {
                    if ((*gid & largestGid) == 0) continue;
                    paintTile({x, y}, *gid, palette.meaning(*gid, patch.holder));
                    ++count.tiles;
                }
            }
        }
        // Row by row, however the layer is cut into chunks, since the order of objects bears on how a match goes.
        std::ranges::sort(std::span(canvas_.objects()).subspan(earlier), {},
                          [](const LevelObject& object) { return std::pair(object.position.y, object.position.x); });
        result.counts.push_back(std::move(count));
        result.scenery = result.scenery || (varied_ && !groundIsKnown);
        result.blocks =
            result.blocks || std::ranges::any_of(brushes_, [](const auto& entry) {
                const Paint& paint = entry.second.paint;
                return paint.walled || !paint.places.empty() || stopsWalkers(paint.terrain.value_or(Terrain::Grass));
            });
        return warn();
    }

private:
    Brush& brushOf(const TileMeaning& meaning) {
        const auto [entry, fresh] = brushes_.try_emplace(&meaning);
        Brush& brush = entry->second;
        if (!fresh) return brush;
        brush.paint = layer_.walls ? Paint{.walled = true} : paintOf(meaning.traits, layer_);
        brush.kind = project_.kind(brush.paint.places);

        const Picture& picture = meaning.picture;
        const bool sized = !picture.fitsGrid && picture.size.x > 0 && picture.size.y > 0;
        brush.size = sized ? picture.size / mapTile_ : Point{1, 1};
        brush.offset = picture.offset / (sized || picture.size.x < 1 || picture.size.y < 1 ? mapTile_ : picture.size);
        brush.oversized = std::max(brush.size.x, brush.size.y) > 1.5 ||
                          std::max(std::abs(brush.offset.x), std::abs(brush.offset.y)) > 0.5;

        brush.unsaid = !brush.paint.matters() && !meaning.traits.blocks && !layer_.traits.blocks;
        if (brush.unsaid && (!meaning.suggestion.empty() || layer_.namedAsBlocked)) {
            const std::string what = meaning.suggestion.empty() ? "" : " " + excerpt(meaning.suggestion);
            brush.suspicion = canvas_.suspicion(
                fmt::format("{} has tiles{} that look blocked by name, but are open ground; give them or the layer a "
                            "terrain, places or collides property",
                            layer_.label(), what));
        }
        return brush;
    }

    void paintTile(Tile tile, Gid gid, const TileMeaning& meaning) {
        Brush& brush = brushOf(meaning);
        if (!canvas_.range().contains(tile)) {
            if (brush.paint.matters()) outside_.add(middleOf(tile));
            return;
        }
        canvas_.include(tile);
        brush.places.add(middleOf(tile));
        if (brush.suspicion != 0) {
            canvas_.suspect(tile, brush.suspicion);
        } else if (brush.unsaid && meaning.traits.doubts.empty()) {
            varied_ = varied_ || (lastUnsaid_ != 0 && lastUnsaid_ != gid);
            lastUnsaid_ = gid;
        }
        if (!brush.paint.matters()) {
            if (meaning.traits.blocks == false && canvas_.terrain(tile) == Terrain::Water) afloat_.add(middleOf(tile));
        } else if (brush.oversized) {
            paintOversized(tile, gid, meaning, brush);
        } else {
            canvas_.paint(tile, brush.paint, layer_);
            if (!brush.paint.places.empty()) place(middleOf(tile), meaning, brush);
        }
    }

    /// Tiled draws a large tile up and to the right from the bottom left corner of its place.
    void paintOversized(Tile tile, Gid gid, const TileMeaning& meaning, const Brush& brush) {
        const Point size = (gid & flippedDiagonally) != 0 ? Point{brush.size.y, brush.size.x} : brush.size;
        const Point corner = middleOf(tile) + Point{-0.5, 0.5 - size.y} + brush.offset;
        const bool fence = brush.kind != nullptr && isFence(*brush.kind);
        if (brush.paint.terrain || brush.paint.walled || fence) {
            for (const Outline& part : meaning.solidParts(gid)) {
                const Outline placed = part.moved([&](Point point) { return corner + point * size; });
                canvas_.cover(placed, layer_.element, [&](Tile under) {
                    canvas_.paint(under, brush.paint, layer_);
                    if (fence && canvas_.isFree(under)) place(middleOf(under), meaning, brush);
                });
            }
        }
        if (fence || brush.paint.places.empty()) return;
        Point centre = corner + size * 0.5;
        if (brush.kind != nullptr && isStructure(*brush.kind)) {
            // It stands at the foot of its picture, and on the left if two tiles are as near to the middle.
            centre = {centre.x - (brush.kind->side == 1 ? 0.25 : 0), corner.y + size.y - brush.kind->side / 2.0};
        }
        place(centre, meaning, brush);
    }

    void place(Point centre, const TileMeaning& meaning, const Brush& brush) {
        const int side = brush.kind != nullptr && isStructure(*brush.kind) ? brush.kind->side : 0;
        canvas_.place(objectWith(std::string(brush.paint.places), meaning.traits, {}), centre, side, layer_.element);
    }

    /// True if the layer bears on the game.
    bool warn() {
        const std::string label = layer_.label();
        Tally telling;
        for (const auto& [meaning, brush] : brushes_) {
            if (brush.places.count == 0) continue;
            if (brush.paint.matters()) telling.add(brush.places.first, brush.places.count);
            for (const std::string& doubt : meaning->traits.doubts) {
                report_.warn(fmt::format("a tile on {} {}", label, doubt), brush.places);
            }
            // A tile whose class is "wall" is just what a layer of walls should hold.
            const std::string& places = meaning->traits.places;
            if (layer_.walls && !places.empty() && (places != "wall" || !meaning->own.places.empty())) {
                report_.warn(fmt::format("every tile on {} is rock, even those that place {}; paint them on another",
                                         label, excerpt(places)),
                             brush.places);
            }
        }
        report_.checkLooks(layer_, telling);

        const Point shift = layer_.offset / mapTile_;
        const double lost = std::max(std::abs(std::remainder(shift.x, 1)), std::abs(std::remainder(shift.y, 1)));
        if (telling.count > 0 && lost > 0.25) {
            report_.warn(label + " is offset by part of a tile, which the game rounds to whole tiles", telling);
        }
        if (outside_.count > 0) report_.warn(label + " has tiles outside the map, which are left out", outside_);
        if (afloat_.count > 0) {
            report_.warn(label + " has tiles that do not collide, but the water under them still stops walkers; give "
                                 "a bridge the terrain floor",
                         afloat_);
        }
        return telling.count > 0;
    }

    const Layer& layer_;
    Point mapTile_; ///< The size of the map's tiles.
    const Project& project_;
    Canvas& canvas_;
    Report& report_;
    std::map<const TileMeaning*, Brush> brushes_;
    Tally outside_;
    Tally afloat_;
    Gid lastUnsaid_ = 0;
    bool varied_ = false; ///< There is more than one such tile.
};

} // namespace

PaintedLayers paintTileLayers(const LayerPlan& plan, const Palette& palette, const Project& project, Canvas& canvas,
                              Report& report) {
    PaintedLayers result;
    bool groundIsKnown = false;
    for (const Layer& layer : plan.tileLayers) {
        LayerPainter painter(layer, plan.tileSize, project, canvas, report);
        groundIsKnown = painter.paint(palette, result, groundIsKnown) || groundIsKnown;
    }
    return result;
}

} // namespace stockade::tiled
