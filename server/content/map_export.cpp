#include "server/content/map_export.hpp"

#include "server/content/tiled/vocabulary.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>
#include <png.h>
#include <pugixml.hpp>
#include <sodium.h>

#include <algorithm>
#include <sstream>

namespace stockade {
namespace {

constexpr std::size_t maxPictureBytes = 1U << 20U;
constexpr int tilePixels = 32;

std::filesystem::path pictureFolder() { return assetFolder() / "maps" / "tiles"; }

/// A PNG file for each terrain, cut from the strip that has them side by side.
std::vector<std::string> terrainPictures() {
    const std::filesystem::path file = pictureFolder() / "terrain.png";
    const auto require = [&](bool holds) {
        if (!holds) throw BadInput(fmt::format("{}: it is not a strip of the terrains' tiles", pathText(file)));
    };
    const std::string bytes = readFile(file, maxPictureBytes);
    png_image strip{.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_memory(&strip, bytes.data(), bytes.size()) != 0);
    strip.format = PNG_FORMAT_RGBA;
    std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(strip));
    require(png_image_finish_read(&strip, nullptr, pixels.data(), 0, nullptr) != 0);
    require(strip.width >= tilePixels * tiled::terrainNames.size() && strip.height >= tilePixels);

    std::vector<std::string> pictures;
    for (std::size_t column = 0; column < tiled::terrainNames.size(); ++column) {
        png_image tile{.version = PNG_IMAGE_VERSION, .width = tilePixels, .height = tilePixels, .format = strip.format};
        png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(tile);
        std::string& picture = pictures.emplace_back(size, '\0');
        require(png_image_write_to_memory(&tile, picture.data(), &size, 0, &pixels[4 * tilePixels * column],
                                          static_cast<png_int_32>(4 * strip.width), nullptr) != 0);
        picture.resize(size);
    }
    return pictures;
}

std::string base64Of(const std::string& bytes) {
    std::string text(sodium_base64_ENCODED_LEN(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

/// An attribute's name, and its value as text.
struct XmlAttribute {
    template <class Value>
    XmlAttribute(const char* attributeName, const Value& value) : name(attributeName), text(fmt::to_string(value)) {}

    const char* name;
    std::string text;
};

pugi::xml_node add(pugi::xml_node parent, const char* tag, std::initializer_list<XmlAttribute> attributes = {}) {
    pugi::xml_node node = parent.append_child(tag);
    for (const XmlAttribute& attribute : attributes) node.append_attribute(attribute.name) = attribute.text.c_str();
    return node;
}

class TmxWriter {
public:
    TmxWriter(const Level& level, const Rules& rules) : level_(level), rules_(rules) {
        for (const LevelObject& object : level.objects) {
            if (std::ranges::count(kinds_, object.kind) == 0) kinds_.push_back(object.kind);
        }
    }

    std::string write() {
        map_ = add(document_, "map",
                   {{"version", "1.8"},
                    {"orientation", "orthogonal"},
                    {"renderorder", "right-down"},
                    {"width", level_.ground.width()},
                    {"height", level_.ground.height()},
                    {"tilewidth", tilePixels},
                    {"tileheight", tilePixels},
                    {"infinite", 0},
                    {"nextlayerid", 4}});
        const pugi::xml_node properties = add(map_, "properties");
        if (!level_.land.empty()) add(properties, "property", {{"name", "land"}, {"value", level_.land}});
        if (level_.mode) add(properties, "property", {{"name", "mode"}, {"value", nameOf(*level_.mode)}});
        addTileset();
        addTileLayers();
        addObjects();
        std::ostringstream text;
        document_.save(text, " ");
        return text.str();
    }

private:
    [[nodiscard]] int pixelsAcross(const std::string& kind) const {
        const std::optional<KindId> id = rules_.kindNamed(kind);
        return tilePixels * (id && rules_[*id].role == Role::Building ? rules_[*id].side : 1);
    }

    /// The terrains are the first tiles, and the kinds follow.
    [[nodiscard]] std::size_t gidOf(std::string_view kind) const {
        return 1 + tiled::terrainNames.size() + (std::ranges::find(kinds_, kind) - kinds_.begin());
    }

    /// Tiled keeps a picture inside the file only for a tile that has one to itself.
    void addTileset() {
        const pugi::xml_node tileset = add(map_, "tileset",
                                           {{"firstgid", 1},
                                            {"name", "stockade"},
                                            {"tilewidth", 3 * tilePixels},
                                            {"tileheight", 3 * tilePixels},
                                            {"tilecount", tiled::terrainNames.size() + kinds_.size()},
                                            {"columns", 0}});
        std::size_t id = 0;
        const auto addTile = [&](const char* property, std::string_view value, int pixels, const std::string& png) {
            const pugi::xml_node tile = add(tileset, "tile", {{"id", id++}});
            add(add(tile, "properties"), "property", {{"name", property}, {"value", value}});
            const pugi::xml_node image = add(tile, "image", {{"format", "png"}, {"width", pixels}, {"height", pixels}});
            add(image, "data", {{"encoding", "base64"}}).text() = base64Of(png).c_str();
        };
        for (const std::string& png : terrainPictures()) addTile("terrain", tiled::terrainNames[id], tilePixels, png);
        for (const std::string& kind : kinds_) {
            addTile("places", kind, pixelsAcross(kind),
                    readFile(pictureFolder() / "kinds" / (kind + ".png"), maxPictureBytes));
        }
    }

    void addTileLayers() {
        const Grid& grid = level_.ground;
        std::vector<std::size_t> ground;
        for (int y = 0; y < grid.height(); ++y) {
            for (int x = 0; x < grid.width(); ++x) ground.push_back(1 + rowOf(grid.terrain({x, y})));
        }
        std::vector<std::size_t> trees(grid.area());
        for (const LevelObject& object : level_.objects) {
            if (object.kind == "tree") trees[grid.indexOf(tileAt(object.position))] = gidOf(object.kind);
        }
        addTileLayer(1, "ground", ground);
        addTileLayer(2, "trees and fences", trees);
    }

    void addTileLayer(int id, const char* name, std::span<const std::size_t> gids) {
        const std::size_t width = level_.ground.width();
        std::string csv = "\n";
        for (std::size_t first = 0; first < gids.size(); first += width) {
            csv += fmt::format("{}{}\n", fmt::join(gids.subspan(first, width), ","),
                               first + width < gids.size() ? "," : "");
        }
        const pugi::xml_node layer =
            add(map_, "layer", {{"id", id}, {"name", name}, {"width", width}, {"height", level_.ground.height()}});
        add(layer, "data", {{"encoding", "csv"}}).text() = csv.c_str();
    }

    /// Tiled places a tile object by its bottom left corner.
    void addObjects() {
        const pugi::xml_node layer = add(map_, "objectgroup", {{"id", 3}, {"name", "places"}});
        int id = 1;
        for (const LevelObject& object : level_.objects) {
            if (object.kind == "tree") continue;
            const int pixels = pixelsAcross(object.kind);
            const Box box = Box::around(object.position, static_cast<float>(pixels) / 2);
            add(layer, "object",
                {{"id", id++},
                 {"type", object.kind},
                 {"gid", gidOf(object.kind)},
                 {"x", box.min.x},
                 {"y", box.max.y},
                 {"width", pixels},
                 {"height", pixels}});
        }
        map_.append_attribute("nextobjectid") = id;
    }

    const Level& level_;
    const Rules& rules_;
    /// Those of the level, and what a maker is likeliest to add.
    std::vector<std::string> kinds_{"tree", "wall", "gate", "tower", "stalker", "spitter"};
    pugi::xml_document document_;
    pugi::xml_node map_;
};

} // namespace

std::string exportTmx(const Level& level, const Rules& rules) { return TmxWriter(level, rules).write(); }

} // namespace stockade
