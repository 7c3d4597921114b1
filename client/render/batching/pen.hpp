#pragma once

#include "client/render/batching/mesh.hpp"

namespace stockade {

/// Draws plain shapes into a mesh of the atlas's sprites. Angles are degrees.
class Pen {
public:
    Pen(Mesh& mesh, const Sprite& solid) : mesh_(mesh), texel_(Box::around(solid.texels.centre(), 0)) {}

    void fill(Box box, Paint paint) const { mesh_.add(cornersOf(box), texel_, paint); }
    void fill(const Corners<Vec2>& places, const Corners<Paint>& paints) const { mesh_.add(places, texel_, paints); }
    void line(Vec2 from, Vec2 to, float width, Paint paint) const;
    void outline(Box box, float width, Paint paint) const;
    void circle(Vec2 centre, float radius, float width, Paint paint) const;
    /// A circle of dashes, the first of which begins at the angle `from`.
    void dashedCircle(Vec2 centre, float radius, float width, Paint paint, float from = 0) const;

    struct Sector {
        Vec2 centre;
        float inner = 0; ///< Radii.
        float outer = 0;
        float from = 0;
        float sweep = 360;
    };
    /// A part of a ring, shading from its inner edge to its outer.
    void fill(const Sector& sector, Paint inner, Paint outer) const;

private:
    Mesh& mesh_;
    Box texel_;
};

} // namespace stockade
