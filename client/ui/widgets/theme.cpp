#include "client/ui/widgets/theme.hpp"

#include "client/ui/widgets/sprite_names.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

void drawNail(Canvas& canvas, Vec2 at) {
    fillDisc(canvas, at + Vec2{0, 1}, 4, bark);
    fillDisc(canvas, at, 3.2F, {Colour::of(0xD9C08A), Colour::of(0x7D6238)});
}

/// Calls `visit(piece, isKey)` for each run of a prompt.
template <class Visit>
void forEachPiece(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const std::size_t close = text.starts_with('{') ? text.find('}') : std::string_view::npos;
        const bool key = close != std::string_view::npos;
        const std::size_t end = key ? close + 1 : std::min(text.find('{', 1), text.size());
        visit(key ? text.substr(1, close - 1) : text.substr(0, end), key);
        text.remove_prefix(end);
    }
}

} // namespace

void drawShadow(Canvas& canvas, Box box, float blur) {
    fillBox(canvas, moved(box, {0, blur / 3}).grown(-blur / 4), 8, {black.faded(0.45F), blur});
}

void drawPlank(Canvas& canvas, Box box, bool lit) {
    if (lit) fillBox(canvas, box, 8, {gold.faded(0.55F), 7});
    fillBox(canvas, box, 8, lit ? gold : bark);
    const Colour light = lit ? Colour::of(0xC98A40) : paleOak;
    fillBox(canvas, box.grown(-2), 6, {light.mixed(cream, 0.3F), bark.mixed(oak, 0.6F)});
    fillBox(canvas, inset(box, 3, 4), 5, {light, lit ? Colour::of(0x96582A) : oak, Grain::Wood});
}

void drawParchment(Canvas& canvas, Box box) {
    fillBox(canvas, box, 4, Colour::of(0xC29F66));
    fillBox(canvas, box.grown(-12), 8, {oldParchment, 12});
    fillBox(canvas, box.grown(-7), 8, {parchment, oldParchment.mixed(parchment, 0.45F), Grain::Paper});
}

void drawPlate(Canvas& canvas, Box box, float opacity) {
    fillBox(canvas, box, 8, paleOak.faded(0.75F * opacity));
    fillBox(canvas, box.grown(-1.5F), 7,
            {Colour::of(0x3A2515).faded(0.9F * opacity), bark.faded(0.9F * opacity), Grain::Wood});
}

void drawVeil(Canvas& canvas) { fillBox(canvas, canvas.bounds().grown(1), 0, Colour::of(0x0E0A14).faded(0.55F)); }

Box drawSheet(Canvas& canvas, Vec2 size, std::string_view title) {
    drawVeil(canvas);
    Box frame = centredIn(canvas.bounds(), size);
    const Box top = cutTop(frame, 44, -26);
    drawShadow(canvas, frame, 24);
    drawPlank(canvas, frame);
    fillBox(canvas, frame.grown(-13), 5, bark);
    drawParchment(canvas, frame.grown(-15));
    const Box nails = frame.grown(-9);
    for (const float x : {nails.min.x, nails.max.x}) {
        for (const float y : {nails.min.y, nails.max.y}) drawNail(canvas, {x, y});
    }
    constexpr TextStyle style{22, cream, Face::Title, true};
    const Box sign = centredIn(top, {std::min(canvas.width(title, style) + 90, size.x - 60), heightOf(top)});
    drawShadow(canvas, sign, 8);
    drawPlank(canvas, sign);
    for (const float x : {sign.min.x + 16, sign.max.x - 16}) drawNail(canvas, {x, sign.centre().y});
    label(canvas, title, inset(sign, 30, 0), style, Align::Centre);
    return {frame.min + Vec2{36, 40}, frame.max - Vec2{36, 32}};
}

Vec2 roomySheet(const Canvas& canvas) {
    return {std::min(widthOf(canvas.bounds()) - 12, 980.0F), std::min(heightOf(canvas.bounds()) - 8, 704.0F)};
}

void drawHeading(Canvas& canvas, std::string_view text, Box& space) {
    label(canvas, text, cutTop(space, 28), headingText.sized(18));
    fillBox(canvas, cutTop(space, 1.5F, 6), 0, faintInk.faded(0.45F));
}

void drawBar(Canvas& canvas, Box box, float share, Colour colour) {
    const float radius = std::min(heightOf(box) / 2, 6.0F);
    fillBox(canvas, box, radius, Colour::of(0x140C06).faded(0.9F));
    Box track = box.grown(heightOf(box) > 8 ? -2.0F : -1.0F);
    const Box filled = cutLeft(track, widthOf(track) * std::clamp(share, 0.0F, 1.0F));
    fillBox(canvas, filled, radius - 1, {colour.mixed(white, 0.25F), colour.mixed(black, 0.25F)});
}

void drawKind(Canvas& canvas, const Kind& kind, Box box) {
    canvas.sprite(spriteOfKind(canvas, kind.name, kind.look), box, Colour::of(kind.look.tint));
}

float promptWidth(Canvas& canvas, std::string_view text, TextStyle style) {
    float width = 0;
    forEachPiece(text, [&](std::string_view piece, bool key) {
        width += key ? keyCapWidth(canvas, piece) + 4 : canvas.width(piece, style);
    });
    return width;
}

void drawPrompt(Canvas& canvas, std::string_view text, Vec2 centre, TextStyle style) {
    Vec2 pen = centre - Vec2{promptWidth(canvas, text, style) / 2, 0};
    forEachPiece(text, [&](std::string_view piece, bool key) {
        const float width = key ? keyCapWidth(canvas, piece) + 4 : canvas.width(piece, style);
        if (key) {
            drawKeyCap(canvas, piece, pen + Vec2{width / 2, 0});
        } else {
            canvas.text(piece, pen, style);
        }
        pen.x += width;
    });
}

void drawTag(Canvas& canvas, std::string_view text, Vec2 centre, TextStyle style) {
    const Vec2 half{promptWidth(canvas, text, style) / 2 + 11, 15};
    centre = inset(canvas.bounds(), half.x, half.y).nearestTo(centre);
    drawPlate(canvas, Box::around(centre, half));
    drawPrompt(canvas, text, centre, style);
}

} // namespace stockade::ui
