#include "server/content/tiled/object_layers.hpp"

#include "server/content/tiled/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::tiled {
namespace {

/// Where an object lies, in tiles of Tiled's plane.
struct Figure {
    Point centre;
    Point extent;               ///< Before it is rotated.
    bool stretched = true;      ///< False for a tile at about the size of its picture.
    std::vector<Outline> parts; ///< Its shape, or its tile's collision shapes.

    [[nodiscard]] double length() const { return std::max(extent.x, extent.y); }
};

/// An object with all that it inherits, in Tiled's order: from its template, then its tile, then its class.
Traits resolved(const Instance& instance, const Project& project) {
    if (instance.tile == nullptr) return project.resolve(instance.traits);
    const TileMeaning& tile = *instance.tile;
    if (instance.traits.className.empty() || instance.traits.className == tile.own.className) {
        return inherit(instance.traits, tile.traits);
    }
    Traits lent = tile.own;
    lent.places.clear(); // An object with a class of its own has only borrowed the tile's picture.
    Traits traits = project.resolve(inherit(instance.traits, lent));
    if (const std::optional<Terrain> named = terrainNamed(traits.className); named && !instance.traits.terrain) {
        traits.terrain = named;
    }
    if (!traits.blocks && !tile.shapes.empty()) traits.blocks = true;
    return traits;
}

class ObjectPlacer {
public:
    ObjectPlacer(const LayerPlan& plan, const Palette& palette, Library& library, Canvas& canvas, Report& report)
        : plan_(plan), palette_(palette), library_(library), project_(library.project()), canvas_(canvas),
          report_(report) {}

    bool placeAll() {
        std::size_t expected = canvas_.objects().size();
        for (const Layer& layer : plan_.objectLayers)
            layer.element.forEach("object", [&](const Element&) { ++expected; });
        canvas_.objects().reserve(expected);

        for (const Layer& layer : plan_.objectLayers) {
            Tally telling;
            layer.element.forEach("object", [&](const Element& element) { read(element, layer, telling); });
            report_.checkLooks(layer, telling);
        }
        // Fills come last and go round what stands, so that a gate can be drawn on a wall, and a house in a wood.
        for (const Obstacle turn : {Obstacle::Gate, Obstacle::Wall, Obstacle::Tree}) {
            for (const Fill& fill : fills_) {
                if (fill.obstacle == turn) spread(fill);
            }
        }
        return paintedGround_;
    }

private:
    struct Fill {
        LevelObject model;
        Obstacle obstacle;
        Figure figure;
        Element source;
        const Layer* layer;
    };

    void read(const Element& element, const Layer& layer, Tally& telling) {
        const Instance instance = library_.instanceOf(element, palette_);
        Traits traits = resolved(instance, project_);
        if (traits.shape == Shape::Text && traits.className.empty()) return; // A note to whoever edits the map.
        Figure figure = figureOf(instance, traits, layer.offset + pointIn(element, "x", "y"), element);
        const Point centre = figure.centre;
        const auto warn = [&](std::string_view problem) {
            report_.warn(fmt::format("an object on {} {}", layer.label(), problem), centre);
        };
        for (const std::string& doubt : traits.doubts) warn(doubt);

        const std::string label = traits.className.empty() ? traits.name : traits.className;
        const Paint paint = paintFor(traits, label, layer);
        const bool ground = paint.places.empty() && paint.matters() && figure.length() > 0;
        if (ground) {
            if (!paintGround(figure, paint, layer, element)) warn("is outside the map, and is left out");
        } else if (paint.places.empty() && label.empty()) {
            return warn("has no class or name, and is left out");
        } else {
            const std::string kind = paint.places.empty() ? label : std::string(paint.places);
            placeThing(objectWith(kind, traits, {}), std::move(figure), layer, element);
        }
        telling.add(centre);
        const bool onlyBlocks = ground && (paint.walled || traits.blocks == true);
        if (traits.hidden == true && !layer.hidden && !onlyBlocks) warn("is hidden in Tiled, but counts all the same");
    }

    /// `label` is the object's class, or else its name. It comes before all else if it is a kind.
    [[nodiscard]] Paint paintFor(Traits& traits, const std::string& label, const Layer& layer) const {
        if (project_.kind(label) != nullptr) return {.places = label};
        if (!traits.terrain) traits.terrain = terrainNamed(label);
        if (!traits.blocks && namesBarrier(label)) traits.blocks = true;
        // A misspelt kind is to be told of as unknown, not to be taken for what its layer says.
        const bool silent = !traits.terrain && traits.places.empty() && traits.blocks != true;
        if (silent && !project_.meantBy(traits.className).empty()) return {};
        return paintOf(traits, layer);
    }

    [[nodiscard]] Figure figureOf(const Instance& instance, const Traits& traits, Point origin, const Element& source) {
        const auto toPlane = [&](Point point) {
            return (origin + turned(point, traits.rotation.value_or(0))) / plan_.tileSize;
        };
        if (instance.tile == nullptr) {
            const Outline outline = outlineOf(traits);
            if (traits.path) canvas_.spend(outline.points.size(), source);
            return {toPlane(outline.centre()), outline.extent() / plan_.tileSize, true, {outline.moved(toPlane)}};
        }
        const Picture& picture = instance.tile->picture;
        Point size{traits.width.value_or(0), traits.height.value_or(0)};
        if (size.x == 0) size.x = picture.size.x;
        if (size.y == 0) size.y = picture.size.y;
        // Tiled shifts a tile by its tileset's offset, and stretches the offset with the tile.
        const Point natural{std::max(picture.size.x, 1.0), std::max(picture.size.y, 1.0)};
        const Point anchor = picture.anchor - picture.offset / natural;
        const auto fromShares = [&](Point share) { return toPlane((share - anchor) * size); };

        Figure figure{.centre = fromShares({0.5, 0.5}),
                      .extent = size / plan_.tileSize,
                      .stretched = std::max(size.x / natural.x, size.y / natural.y) >= 1.5};
        for (const Outline& part : instance.tile->solidParts(instance.gid)) {
            canvas_.spend(part.points.size(), source);
            figure.parts.push_back(part.moved(fromShares));
        }
        return figure;
    }

    /// False if it covers nothing.
    bool paintGround(const Figure& figure, const Paint& paint, const Layer& layer, const Element& source) {
        bool any = false;
        for (const Outline& part : figure.parts) {
            canvas_.cover(part, source, [&](Tile tile) {
                canvas_.paint(tile, paint, layer);
                any = true;
            });
        }
        paintedGround_ = paintedGround_ || any;
        return any;
    }

    void placeThing(LevelObject object, Figure figure, const Layer& layer, const Element& source) {
        const Kind* kind = project_.kind(object.kind);
        if (kind == nullptr) return canvas_.place(std::move(object), figure.centre, 0, source);
        const bool wood = kind->role == Role::Tree && kind->side == 1 && figure.stretched;
        if ((isFence(*kind) || wood) && figure.length() >= 1.5) {
            const Obstacle obstacle = wood ? Obstacle::Tree : kind->obstacle;
            // It is kept until the end, so its points cost memory as well as time.
            for (const Outline& part : figure.parts) canvas_.spend(part.points.size() * sizeof(Point), source);
            return fills_.push_back({std::move(object), obstacle, std::move(figure), source, &layer});
        }
        // It is usual to draw a spawn or a lair, which have no size, as an area.
        const double room = isStructure(*kind) ? kind->side + 1.0 : 2 * kind->radius / tileSize + 2;
        if (figure.stretched && figure.length() >= room && (isStructure(*kind) || kind->radius > 0)) {
            report_.warn(fmt::format("a {} on {} is drawn larger than it is; one stands at the centre of the shape",
                                     object.kind, layer.label()),
                         figure.centre);
        }
        canvas_.place(std::move(object), figure.centre, isStructure(*kind) ? kind->side : 0, source);
    }

    void spread(const Fill& fill) {
        const std::size_t before = canvas_.objects().size();
        for (const Outline& part : fill.figure.parts) {
            canvas_.cover(part, fill.source, [&](Tile tile) {
                if (canvas_.isFree(tile)) canvas_.place(fill.model, middleOf(tile), 1, fill.source);
            });
        }
        if (canvas_.objects().size() > before) return;
        report_.warn(
            fmt::format("a {} on {} covers no free ground, and is left out", fill.model.kind, fill.layer->label()),
            fill.figure.centre);
    }

    const LayerPlan& plan_;
    const Palette& palette_;
    Library& library_;
    const Project& project_;
    Canvas& canvas_;
    Report& report_;
    std::vector<Fill> fills_;
    bool paintedGround_ = false;
};

} // namespace

bool placeObjectLayers(const LayerPlan& plan, const Palette& palette, Library& library, Canvas& canvas,
                       Report& report) {
    return ObjectPlacer(plan, palette, library, canvas, report).placeAll();
}

} // namespace stockade::tiled
