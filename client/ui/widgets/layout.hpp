#pragma once

#include "shared/math/vec2.hpp"

// Screens are laid out by cutting strips off a box, which is left with the rest.
namespace stockade::ui {

constexpr float widthOf(Box box) { return box.max.x - box.min.x; }
constexpr float heightOf(Box box) { return box.max.y - box.min.y; }
constexpr Box boxAt(Vec2 corner, Vec2 size) { return {corner, corner + size}; }
constexpr Box centredIn(Box outer, Vec2 size) { return Box::around(outer.centre(), size / 2); }
constexpr Box moved(Box box, Vec2 by) { return {box.min + by, box.max + by}; }
constexpr Box inset(Box box, float across, float down) {
    return {box.min + Vec2{across, down}, box.max - Vec2{across, down}};
}

/// The largest box of these proportions that fits.
constexpr Box fittedIn(Box outer, Vec2 shape) {
    const float across = widthOf(outer) / shape.x;
    const float down = heightOf(outer) / shape.y;
    return centredIn(outer, shape * (across < down ? across : down));
}

constexpr Box cutTop(Box& box, float height, float gap = 0) {
    const Box strip{box.min, {box.max.x, box.min.y + height}};
    box.min.y += height + gap;
    return strip;
}

constexpr Box cutBottom(Box& box, float height, float gap = 0) {
    const Box strip{{box.min.x, box.max.y - height}, box.max};
    box.max.y -= height + gap;
    return strip;
}

constexpr Box cutLeft(Box& box, float width, float gap = 0) {
    const Box strip{box.min, {box.min.x + width, box.max.y}};
    box.min.x += width + gap;
    return strip;
}

constexpr Box cutRight(Box& box, float width, float gap = 0) {
    const Box strip{{box.max.x - width, box.min.y}, box.max};
    box.max.x -= width + gap;
    return strip;
}

/// One of `count` equal columns.
constexpr Box columnOf(Box box, std::size_t index, std::size_t count, float gap) {
    const float pitch = (widthOf(box) + gap) / static_cast<float>(count);
    return boxAt(box.min + Vec2{pitch * static_cast<float>(index), 0}, {pitch - gap, heightOf(box)});
}

} // namespace stockade::ui
