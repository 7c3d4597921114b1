#include "client/ui/match_pages/paper_map.hpp"

#include "client/ui/widgets/noise.hpp"
#include "client/ui/widgets/theme.hpp"
#include "shared/math/angle.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

/// How much of one kind of ground there is at a point between the cells' centres, from 0 to 1.
float coverAt(const MapOverview& overview, Vec2 point, char letter) {
    const Vec2 floor{std::floor(point.x - 0.5F), std::floor(point.y - 0.5F)};
    const Vec2 share = point - Vec2{0.5F, 0.5F} - floor;
    const auto is = [&](int right, int down) {
        return overview.at(static_cast<int>(floor.x) + right, static_cast<int>(floor.y) + down) == letter ? 1.0F : 0.0F;
    };
    return std::lerp(std::lerp(is(0, 0), is(1, 0), share.x), std::lerp(is(0, 1), is(1, 1), share.x), share.y);
}

/// The colour of one pixel of the ground. `cell` is its place in the overview, and `pixel` sets the hatching.
Colour paintedAt(const MapOverview& overview, Vec2 cell, Vec2 pixel) {
    const float wash = smoothNoise(pixel / 60);
    Colour colour = Colour::of(0xD8D39A).mixed(Colour::of(0xEADBA8), wash);
    const auto layer = [&](char letter, Colour fill, float outline) {
        const float cover = coverAt(overview, cell, letter);
        if (cover <= 0) return;
        colour = colour.mixed(fill, (cover - 0.42F) * 6).mixed(ink, outline * (1 - std::abs(cover - 0.5F) * 5));
    };
    const float ripple = std::sin(pixel.y * 0.55F + std::sin(pixel.x * 0.22F) * 1.4F);
    const float hatch = std::sin((pixel.x + pixel.y) * 0.7F);
    layer(MapOverview::dirt, Colour::of(0xD2AE74), 0.15F);
    layer(MapOverview::floor, Colour::of(0xC7AE8C), 0.25F);
    layer(MapOverview::water, Colour::of(0x9CBFC0).mixed(Colour::of(0x5D8A9C), (ripple - 0.7F) * 3 * wash), 0.85F);
    layer(MapOverview::rock, Colour::of(0xB3A184).mixed(faintInk, hatch * 0.7F), 1);
    return colour;
}

std::shared_ptr<const Picture> paint(const MapOverview& overview, int side) {
    const int perCell = std::max(1, side / std::max(overview.width(), overview.height()));
    auto picture = std::make_shared<Picture>(Picture{overview.width() * perCell, overview.height() * perCell});
    picture->pixels.reserve(static_cast<std::size_t>(picture->width) * picture->height);
    for (int y = 0; y < picture->height; ++y) {
        for (int x = 0; x < picture->width; ++x) {
            const Vec2 pixel{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            const float tremble = (smoothNoise(pixel / 11) - 0.5F) * 0.45F;
            const Vec2 cell = pixel / static_cast<float>(perCell) + Vec2{tremble, -tremble};
            picture->pixels.push_back(paintedAt(overview, cell, pixel));
        }
    }
    return picture;
}

MapOverview groundOf(MapOverview overview) {
    const auto standing = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    for (std::string& row : overview.rows) std::ranges::replace_if(row, standing, MapOverview::grass);
    return overview;
}

void drawFeature(Canvas& canvas, char letter, Box cell) {
    const float size = widthOf(cell);
    if (letter == MapOverview::tree) {
        fillPointer(canvas, cell.centre(), {0, -size * 0.85F}, Colour::of(0x3C4A24));
        fillPointer(canvas, cell.centre() - Vec2{0, size * 0.05F}, {0, -size * 0.5F}, Colour::of(0x728F48));
    }
    if (letter == MapOverview::building) fillBox(canvas, cell.grown(0.3F), 0, Colour::of(0xA5472B));
    if (letter == MapOverview::wall) fillBox(canvas, cell, 0, Colour::of(0x54341A));
    if (letter == MapOverview::gate) fillBox(canvas, cell, 0, Colour::of(0xC98B2E));
}

} // namespace

Box PaperMap::draw(Canvas& canvas, const MapOverview& overview, Box space) {
    if (overview.rows.empty()) return space;
    const Box area =
        fittedIn(space.grown(-5), {static_cast<float>(overview.width()), static_cast<float>(overview.height())});
    // Only a change to water or rock repaints the ground, which is slow. The earth under a felled tree is not worth it.
    const MapOverview ground = groundOf(overview);
    const auto wetOrRocky = [](char letter) {
        return letter == MapOverview::water || letter == MapOverview::rock ? letter : ' ';
    };
    const auto sameRow = [&](const std::string& first, const std::string& second) {
        return std::ranges::equal(first, second, {}, wetOrRocky, wetOrRocky);
    };
    if (!std::ranges::equal(ground.rows, ground_.rows, sameRow)) {
        ground_ = ground;
        painting_ = paint(ground_, widthOf(space) < 300 ? 480 : 900);
    }
    canvas.picture(painting_, area);
    const float side = widthOf(area) / static_cast<float>(overview.width());
    for (int y = 0; y < overview.height(); ++y) {
        for (int x = 0; x < overview.width(); ++x) {
            const Vec2 corner = area.min + Vec2{static_cast<float>(x), static_cast<float>(y)} * side;
            drawFeature(canvas, overview.at(x, y), boxAt(corner, {side, side}));
        }
    }
    strokeBox(canvas, area.grown(1), 1, ink);
    strokeBox(canvas, area.grown(5), 2, ink);
    return area;
}

Box drawMapSheet(Canvas& canvas, std::string_view title, float age, Box& legend) {
    drawVeil(canvas);
    const float rising = std::max(0.0F, 1 - age * 6);
    const Box sheet = moved(fittedIn(canvas.bounds().grown(-12), {1.25F, 1}), {0, rising * rising * 60});
    drawShadow(canvas, sheet, 20);
    drawParchment(canvas, sheet);
    // The creases of a sheet that has been folded in six.
    for (const float third : {1.0F / 3, 2.0F / 3}) {
        const float x = std::lerp(sheet.min.x, sheet.max.x, third);
        fillBox(canvas, {{x, sheet.min.y + 4}, {x + 1, sheet.max.y - 4}}, 0, {faintInk.faded(0.13F), 3});
    }
    fillBox(canvas, inset(sheet, 4, heightOf(sheet) / 2 - 0.5F), 0, {faintInk.faded(0.13F), 3});

    Box space = sheet.grown(-22);
    label(canvas, title, cutTop(space, 34, 4), headingText.sized(26), Align::Centre);
    legend = cutRight(space, 150, 12);
    const Box rose = cutBottom(legend, 110);
    const Vec2 hub = rose.centre() + Vec2{0, 8};
    strokeArc(canvas, hub, 24, 1, 1.2F, faintInk);
    for (int point = 0; point < 8; ++point) {
        const Vec2 way = directionOf(static_cast<float>(point * 45 - 90));
        const Vec2 tip = hub + way * (point % 2 == 0 ? 40.0F : 22.0F);
        canvas.polygon(std::array{hub, hub + (way + perpendicular(way)) * 5, tip}, point == 0 ? redInk : ink);
        canvas.polygon(std::array{hub, hub + (way - perpendicular(way)) * 5, tip}, paleOak);
    }
    label(canvas, "N", Box::around(hub - Vec2{0, 51}, 12), headingText.sized(16), Align::Centre);
    return space;
}

} // namespace stockade::ui
