#include "server/content/map_preview.hpp"

#include <fmt/core.h>
#include <png.h>
#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

namespace stockade {
namespace {

using Colour = std::uint32_t; ///< 0xRRGGBB.

constexpr std::array<Colour, 5> terrainColours{0x7FAE5A, 0xB8976A, 0xCFC4AC, 0x4A86BE, 0x5E5C66};

struct PlanMark {
    enum class Shape : std::uint8_t { Square, Disc, Ring };

    Shape shape = Shape::Disc;
    Vec2 centre;
    float radius = 0;
    Colour colour = 0;
    std::string_view title;

    [[nodiscard]] float stroke() const { return radius / 4; }
    [[nodiscard]] bool covers(Vec2 point) const {
        if (shape == Shape::Square) return Box::around(centre, radius).contains(point);
        return within(centre, point, radius) && (shape == Shape::Disc || !within(centre, point, radius - stroke()));
    }
};

PlanMark markOf(const LevelObject& object, const Rules& rules) {
    using enum PlanMark::Shape;
    const auto mark = [&](PlanMark::Shape shape, float radius, Colour colour) {
        return PlanMark{shape, object.position, radius, colour, object.kind};
    };
    if (object.kind == "player_spawn") return mark(Disc, 14, 0xFFFFFF);
    if (object.kind == "lair") return mark(Disc, 40, 0x1C1024);
    const std::optional<KindId> id = rules.kindNamed(object.kind);
    if (!id) return mark(Square, 8, 0xFF2020);

    const Kind& kind = rules[*id];
    const float half = static_cast<float>(kind.side) * tileSize / 2;
    if (kind.role == Role::Tree) return mark(Disc, half, 0x24582F);
    if (kind.obstacle == Obstacle::Wall) return mark(Square, half, 0x6B4423);
    if (kind.obstacle == Obstacle::Gate) return mark(Square, half, 0xE0B040);
    if (kind.role == Role::Building) return mark(Square, half, 0xB0482A);
    return mark(Disc, std::max(kind.radius, 12.0F), kind.role == Role::Monster ? 0x7A2FD0 : 0xFFE14A);
}

std::vector<PlanMark> marksOf(const MapSurvey& survey, const Rules& rules, float ringRadius) {
    std::vector<PlanMark> marks;
    marks.reserve(survey.objects.size() + survey.flaws.size());
    for (const LevelObject& object : survey.objects) marks.push_back(markOf(object, rules));
    for (const MapFlaw& flaw : survey.flaws) {
        if (flaw.place) marks.push_back({PlanMark::Shape::Ring, *flaw.place, ringRadius, 0xFF2020, flaw.text});
    }
    return marks;
}

/// Large enough to find when the whole map is in view.
float ringRadiusOn(const Grid& ground) {
    return std::max(2 * tileSize, static_cast<float>(std::max(ground.width(), ground.height())) * tileSize / 80);
}

Colour colourAt(const Grid& ground, Tile tile) { return terrainColours[rowOf(ground.terrain(tile))]; }

class Bitmap {
public:
    Bitmap(int width, int height) : width_(width), height_(height), rgb_(std::size_t{3} * width * height) {}

    /// Asks `colourOf` about each pixel from `first` to `last` that is in the picture; it may leave one as it is.
    template <class ColourOf>
    void fill(Tile first, Tile last, ColourOf colourOf) {
        for (int y = std::max(first.y, 0); y <= std::min(last.y, height_ - 1); ++y) {
            for (int x = std::max(first.x, 0); x <= std::min(last.x, width_ - 1); ++x) {
                const std::optional<Colour> colour = colourOf(x, y);
                if (!colour) continue;
                std::uint8_t* pixel = &rgb_[3 * (static_cast<std::size_t>(y) * width_ + x)];
                for (const unsigned shift : {16U, 8U, 0U}) *pixel++ = static_cast<std::uint8_t>(*colour >> shift);
            }
        }
    }

    [[nodiscard]] std::string png() const {
        png_image image{.version = PNG_IMAGE_VERSION,
                        .width = static_cast<png_uint_32>(width_),
                        .height = static_cast<png_uint_32>(height_),
                        .format = PNG_FORMAT_RGB};
        png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
        std::string bytes(size, '\0');
        if (png_image_write_to_memory(&image, bytes.data(), &size, 0, rgb_.data(), 0, nullptr) == 0) {
            throw std::runtime_error(fmt::format("cannot make the preview: {}", image.message));
        }
        bytes.resize(size);
        return bytes;
    }

private:
    int width_;
    int height_;
    std::vector<std::uint8_t> rgb_;
};

std::string cssOf(Colour colour) { return fmt::format("#{:06x}", colour); }

/// One path for each terrain, of a rectangle for each run of it along a row.
void addTerrain(pugi::xml_node svg, const Grid& ground) {
    std::array<std::string, terrainColours.size()> outlines;
    for (int y = 0; y < ground.height(); ++y) {
        for (int x = 0, end = 0; x < ground.width(); x = end) {
            const Terrain terrain = ground.terrain({x, y});
            while (end < ground.width() && ground.terrain({end, y}) == terrain) ++end;
            outlines[rowOf(terrain)] += fmt::format("M{} {}H{}v1H{}z", x, y, end, x);
        }
    }
    for (std::size_t terrain = 0; terrain < outlines.size(); ++terrain) {
        if (outlines[terrain].empty()) continue;
        pugi::xml_node path = svg.append_child("path");
        path.append_attribute("fill") = cssOf(terrainColours[terrain]).c_str();
        path.append_attribute("shape-rendering") = "crispEdges";
        path.append_attribute("transform") = fmt::format("scale({})", tileSize).c_str();
        path.append_attribute("d") = outlines[terrain].c_str();
    }
}

void addMark(pugi::xml_node svg, const PlanMark& mark) {
    const bool square = mark.shape == PlanMark::Shape::Square;
    const bool ring = mark.shape == PlanMark::Shape::Ring;
    pugi::xml_node shape = svg.append_child(square ? "rect" : "circle");
    if (square) {
        shape.append_attribute("x") = mark.centre.x - mark.radius;
        shape.append_attribute("y") = mark.centre.y - mark.radius;
        shape.append_attribute("width") = 2 * mark.radius;
        shape.append_attribute("height") = 2 * mark.radius;
    } else {
        shape.append_attribute("cx") = mark.centre.x;
        shape.append_attribute("cy") = mark.centre.y;
        shape.append_attribute("r") = mark.radius;
    }
    shape.append_attribute("fill") = ring ? "none" : cssOf(mark.colour).c_str();
    if (ring) {
        shape.append_attribute("stroke") = cssOf(mark.colour).c_str();
        shape.append_attribute("stroke-width") = mark.stroke();
    }
    shape.append_child("title").text() = std::string(mark.title).c_str();
}

} // namespace

std::string previewPng(const Grid& ground, const MapSurvey& survey, const Rules& rules) {
    const int perTile = std::clamp(1536 / std::max(ground.width(), ground.height()), 1, 32);
    const Tile size{ground.width() * perTile, ground.height() * perTile};
    Bitmap bitmap(size.x, size.y);
    bitmap.fill({}, size, [&](int x, int y) { return colourAt(ground, {x / perTile, y / perTile}); });

    const auto zoom = static_cast<float>(perTile);
    for (const PlanMark& mark : marksOf(survey, rules, ringRadiusOn(ground))) {
        const Box box = Box::around(mark.centre, mark.radius);
        bitmap.fill(tileAt(box.min * zoom), tileAt(box.max * zoom), [&](int x, int y) {
            return mark.covers(centreOf({x, y}) / zoom) ? std::optional(mark.colour) : std::nullopt;
        });
    }
    return bitmap.png();
}

std::string previewSvg(const Grid& ground, const MapSurvey& survey, const Rules& rules) {
    pugi::xml_document document;
    pugi::xml_node svg = document.append_child("svg");
    svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
    svg.append_attribute("viewBox") = fmt::format("0 0 {} {}", ground.bounds().max.x, ground.bounds().max.y).c_str();
    addTerrain(svg, ground);
    for (const PlanMark& mark : marksOf(survey, rules, ringRadiusOn(ground))) addMark(svg, mark);

    std::ostringstream text;
    document.save(text, "", pugi::format_indent | pugi::format_skip_control_chars);
    return std::move(text).str();
}

} // namespace stockade
