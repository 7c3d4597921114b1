#include "client/ui/widgets/key_cap.hpp"

#include "client/ui/widgets/theme.hpp"

#include <algorithm>
#include <array>

namespace stockade::ui {
namespace {

constexpr TextStyle capText{12, ink, Face::Bold};
constexpr float capHeight = 20;
constexpr Colour padPlastic = Colour::of(0x2B2D33);
constexpr Colour padRim = Colour::of(0xC4CBD2);

/// Of A, B, X and Y.
constexpr std::array xboxColours{Colour::of(0x7DD65A), Colour::of(0xFF7062), Colour::of(0x62B4FF),
                                 Colour::of(0xFFD84A)};
constexpr std::array playStationColours{Colour::of(0x8FB8FF), Colour::of(0xFF7062), Colour::of(0xF79BDC),
                                        Colour::of(0x5CDDB0)};

Key keyWithName(std::string_view name) {
    const auto* found = std::ranges::find(keyNames, name);
    return found == keyNames.end() ? Key::None : static_cast<Key>(found - keyNames.begin());
}

bool isFaceButton(Key key) { return key >= "Pad A"_key && key <= "Pad Y"_key; }
bool onDirectionPad(Key key) { return key >= "Pad Left"_key && key <= "Pad Down"_key; }

std::string textOn(const Canvas& canvas, std::string_view name) {
    const Key key = keyWithName(name);
    return key == Key::None ? std::string(name) : canvas.keyLabels.labelOf(key);
}

void drawPlayStationSign(Canvas& canvas, Key key, Vec2 centre) {
    constexpr float thickness = 1.7F;
    const Colour colour = playStationColours.at(key - "Pad A"_key);
    const auto stroke = [&](Vec2 from, Vec2 to) { strokeLine(canvas, centre + from, centre + to, thickness, colour); };
    if (key == "Pad A"_key) {
        stroke({-4.5F, -4.5F}, {4.5F, 4.5F});
        stroke({-4.5F, 4.5F}, {4.5F, -4.5F});
    } else if (key == "Pad B"_key) {
        fillDisc(canvas, centre, 6, colour);
        fillDisc(canvas, centre, 6 - thickness, padPlastic);
    } else if (key == "Pad X"_key) {
        fillBox(canvas, Box::around(centre, 5.2F), 0, colour);
        fillBox(canvas, Box::around(centre, 5.2F - thickness), 0, padPlastic);
    } else {
        stroke({-5.2F, 3.5F}, {5.2F, 3.5F});
        stroke({-5.2F, 3.9F}, {0, -5.6F});
        stroke({5.2F, 3.9F}, {0, -5.6F});
    }
}

void drawFaceButton(Canvas& canvas, Key key, Box cap) {
    fillDisc(canvas, cap.centre(), capHeight / 2 + 1, padRim);
    fillDisc(canvas, cap.centre(), capHeight / 2, padPlastic);
    const PadFamily pad = canvas.keyLabels.pad;
    if (pad >= PadFamily::PlayStation3 && pad <= PadFamily::PlayStation5) {
        return drawPlayStationSign(canvas, key, cap.centre());
    }
    const Colour colour = pad <= PadFamily::Xbox ? xboxColours.at(key - "Pad A"_key) : white;
    label(canvas, canvas.keyLabels.labelOf(key), cap, capText.in(colour), Align::Centre);
}

/// A cross, with one arm lit.
void drawDirection(Canvas& canvas, Key key, Vec2 centre) {
    constexpr std::array<Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    for (const float rim : {1.0F, 0.0F}) {
        for (const Vec2 half : {Vec2{10, 4}, Vec2{4, 10}}) {
            fillBox(canvas, Box::around(centre, half).grown(rim), 2, rim > 0 ? padRim : padPlastic);
        }
    }
    fillBox(canvas, Box::around(centre + ways.at(key - "Pad Left"_key) * 6.2F, 3.6F), 1, gold);
}

} // namespace

float keyCapWidth(Canvas& canvas, std::string_view key) {
    if (const Key named = keyWithName(key); isFaceButton(named) || onDirectionPad(named)) return capHeight;
    return std::max(capHeight, canvas.width(textOn(canvas, key), capText) + 11);
}

void drawKeyCap(Canvas& canvas, std::string_view key, Vec2 centre) {
    const Box cap = Box::around(centre, Vec2{keyCapWidth(canvas, key), capHeight} / 2);
    const Key named = keyWithName(key);
    if (isFaceButton(named)) return drawFaceButton(canvas, named, cap);
    if (onDirectionPad(named)) return drawDirection(canvas, named, centre);
    if (onGamepad(named)) {
        fillBox(canvas, cap.grown(1), 8, padRim);
        fillBox(canvas, cap, 7, padPlastic);
    } else {
        fillBox(canvas, moved(cap, {0, 1}).grown(1), 5, bark);
        fillBox(canvas, cap, 4, {cream, oldParchment});
    }
    label(canvas, textOn(canvas, key), cap, capText.in(onGamepad(named) ? white : ink), Align::Centre);
}

} // namespace stockade::ui
