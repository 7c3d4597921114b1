#pragma once

#include "client/ui/widgets/canvas.hpp"

namespace stockade::ui {

/// `radius` rounds the corners.
void fillBox(Canvas& canvas, Box box, float radius, Paint paint);
void fillDisc(Canvas& canvas, Vec2 centre, float radius, Paint paint);
void strokeLine(Canvas& canvas, Vec2 from, Vec2 to, float thickness, Colour colour);
void strokeBox(Canvas& canvas, Box box, float thickness, Colour colour);
/// Clockwise from the top, for a share of the way round.
void strokeArc(Canvas& canvas, Vec2 centre, float radius, float share, float thickness, Colour colour);
/// A triangle that points along `direction`, whose length is its size.
void fillPointer(Canvas& canvas, Vec2 centre, Vec2 direction, Colour colour);

} // namespace stockade::ui
