#include "server/content/tiled/tiled_map.hpp"

#include "server/content/tiled/layer_plan.hpp"
#include "server/content/tiled/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <span>

namespace stockade::tiled {
namespace {

constexpr std::size_t mostWarnings = 100;

/// Refuses what the rest of the reader would misread.
void checkFormat(const Element& map) {
    if (const std::string_view orientation = map.text("orientation");
        !orientation.empty() && orientation != "orthogonal") {
        map.fail(fmt::format("its orientation is {}, but only orthogonal maps can be played", excerpt(orientation)));
    }
    if (const std::optional<Element> format = map.property("stockade_format")) {
        if (const int needed = format->required("value", 1, std::numeric_limits<int>::max()); needed > mapFormat) {
            format->fail(fmt::format("the map has format {}, and needs a newer Stockade; this one reads up to {}",
                                     needed, mapFormat));
        }
    }
}

/// Warnings give positions, never lines, so that a map gives the same ones however it is saved.
class MapReader {
public:
    MapReader(const Element& map, Library& library, const Limits& limits)
        : map_(map), library_(library), limits_(limits), plan_(planLayers(map, limits)),
          palette_(library.paletteOf(map)), canvas_(plan_.reach.area()) {}

    LoadedMap read() {
        readMode();
        for (const Layer& layer : plan_.tileLayers) paintLayer(layer);
        cutOutGround();
        for (const Layer& layer : plan_.objectLayers) readObjects(layer);
        return std::move(result_);
    }

private:
    struct Cell {
        Terrain terrain : 4 = Terrain::Grass;
        bool walled : 1 = false; ///< Rock, whatever is painted over it.
    };

    void readMode() {
        const std::optional<Element> mode = map_.property("mode");
        if (!mode) return;
        result_.level.mode = modeNamed(mode->text("value"));
        if (!result_.level.mode) {
            warn(fmt::format("the map's mode is {}, which is none of survival, hunt and versus",
                             excerpt(mode->text("value"))));
        }
    }

    void paintLayer(const Layer& layer) {
        LayerCount count{layer.name};
        bool matters = false;
        const auto earlier = std::ssize(result_.level.objects);
        for (const Patch& patch : layer.patches) {
            const std::vector<Gid> gids = decodeTiles(patch.data, patch.holder, patch.range.area());
            auto gid = gids.begin();
            for (int y = patch.range.first.y; y < patch.range.end.y; ++y) {
                for (int x = patch.range.first.x; x < patch.range.end.x; ++x, ++gid) {
                    if (*gid == 0) continue;
                    const TileMeaning& meaning = palette_.meaning(*gid, patch.holder);
                    paint({x, y}, meaning, layer);
                    matters = matters || meaning.terrain || !meaning.places.empty();
                    ++count.tiles;
                }
            }
        }
        // Row by row, however the layer is cut into chunks, since the order of objects bears on how a match goes.
        std::ranges::sort(std::span(result_.level.objects).subspan(earlier), {},
                          [](const LevelObject& object) { return std::pair(object.position.y, object.position.x); });
        if (matters && !layer.walls) warnIfHidden(layer);
        result_.layers.push_back(std::move(count));
    }

    void paint(Tile tile, const TileMeaning& meaning, const Layer& layer) {
        if (!plan_.reach.contains(tile)) return;
        painted_ = painted_.with({tile, tile + Tile{1, 1}});
        Cell& cell = cellAt(tile);
        if (layer.walls) {
            cell.walled = true;
            if (!meaning.places.empty() && petrified_.insert(meaning.places).second) {
                warn(fmt::format("every tile on layer {} is rock, even those that place {}; paint them on another",
                                 excerpt(layer.name), excerpt(meaning.places)));
            }
            return;
        }
        if (meaning.terrain) cell.terrain = *meaning.terrain;
        if (!meaning.places.empty()) {
            // Counted from the canvas's corner for now, since the map's own is not known until all is painted.
            add(objectWith(inherit({.className = meaning.places}, meaning.traits), centreOf(tile - plan_.reach.first)),
                layer.element);
        }
        if (!meaning.unknownTerrain.empty() && unknownTerrains_.insert(meaning.unknownTerrain).second) {
            warn(fmt::format("layer {} uses the terrain {}, which is none of grass, dirt, floor, water and rock",
                             excerpt(layer.name), excerpt(meaning.unknownTerrain)));
        }
    }

    /// An infinite map ends where its tiles do.
    void cutOutGround() {
        bounds_ = plan_.infinite && painted_.area() > 0 ? painted_ : plan_.declared;
        if (bounds_.area() == 0) map_.fail("it has no tiles");
        checkSize(map_, bounds_, limits_);

        Grid ground(bounds_.width(), bounds_.height());
        for (int y = painted_.first.y; y < painted_.end.y; ++y) {
            for (int x = painted_.first.x; x < painted_.end.x; ++x) {
                const Cell cell = cellAt({x, y});
                ground.setTerrain(Tile{x, y} - bounds_.first, cell.walled ? Terrain::Rock : cell.terrain);
            }
        }
        result_.level.ground = std::move(ground);
        for (LevelObject& object : result_.level.objects)
            object.position -= cornerOf(bounds_.first - plan_.reach.first);
    }

    void readObjects(const Layer& layer) {
        const std::size_t before = result_.level.objects.size();
        std::vector<Vec2> kindless;
        layer.element.forEach("object", [&](const Element& element) {
            const auto [own, tile] = library_.instanceOf(element, palette_);
            if (own.caption && own.className.empty()) return;
            const Traits traits = tile != nullptr ? inherit(own, tile->traits) : own;
            const Point centre = layer.offset + pointIn(element, "x", "y") +
                                 toCentre(traits, tile != nullptr ? std::optional(tile->picture) : std::nullopt);
            LevelObject object = objectWith(traits, toWorld(centre));
            if (object.kind.empty()) {
                kindless.push_back(object.position);
            } else {
                add(std::move(object), element);
            }
        });
        if (result_.level.objects.size() > before) warnIfHidden(layer);
        if (!kindless.empty()) {
            warn(fmt::format("layer {} has objects with no class or name, which are left out: {}, the first at "
                             "({:.0f}, {:.0f})",
                             excerpt(layer.name), kindless.size(), kindless[0].x, kindless[0].y));
        }
    }

    [[nodiscard]] Vec2 toWorld(Point point) const {
        // Rounding to a 256th of a pixel keeps the noise of a rotation from tipping a centre into the next tile.
        const auto scaled = [](double tiles) {
            const double pixels = std::clamp(tiles * tileSize, -farthest, farthest);
            return static_cast<float>(std::round(pixels * 256) / 256 + 0.0);
        };
        return {scaled(point.x / plan_.tileSize.x - bounds_.first.x),
                scaled(point.y / plan_.tileSize.y - bounds_.first.y)};
    }

    Cell& cellAt(Tile tile) {
        const Tile within = tile - plan_.reach.first;
        return canvas_[static_cast<std::size_t>(within.y) * plan_.reach.width() + within.x];
    }

    void add(LevelObject object, const Element& source) {
        if (result_.level.objects.size() == limits_.objects) {
            source.fail(fmt::format("the map is over the limit of {} objects", limits_.objects));
        }
        result_.level.objects.push_back(std::move(object));
    }

    void warnIfHidden(const Layer& layer) {
        if (layer.hidden)
            warn(fmt::format("layer {} is hidden in Tiled, but counts all the same", excerpt(layer.name)));
    }

    void warn(std::string warning) {
        if (result_.warnings.size() < mostWarnings) result_.warnings.push_back(std::move(warning));
    }

    Element map_;
    Library& library_;
    const Limits& limits_;
    LayerPlan plan_;
    Palette palette_;
    std::vector<Cell> canvas_; ///< Covers plan_.reach.
    TileRange painted_;
    TileRange bounds_; ///< The part of Tiled's plane that becomes the map.
    std::set<std::string> unknownTerrains_;
    std::set<std::string> petrified_; ///< Kinds that were painted on a layer of walls.
    LoadedMap result_;
};

} // namespace

LoadedMap readMap(const std::filesystem::path& path, const FileSource& source, const Limits& limits) {
    Library library(source, limits);
    const Document document = library.openMap(path);
    checkFormat(document.root());
    LoadedMap map = MapReader(document.root(), library, limits).read();
    map.level.name = path.stem().string();
    return map;
}

} // namespace stockade::tiled
