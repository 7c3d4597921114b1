#pragma once

#include "client/render/poses.hpp"
#include "client/render/easel.hpp"

namespace stockade {

/// Where a creature's sprite stands: a little south of its centre, so that its body covers its circle.
constexpr Vec2 feetOf(Vec2 position, float radius) { return position + Vec2{0, radius * 0.5F}; }

/// Paints a creature's shadow, body and ailments. Gives the top of its head.
Vec2 paintBody(const Easel& easel, const UnitSighting& unit, const Pose& pose);

/// A monster, a dummy, or a kind of a role that is not known.
void paintCreature(const Easel& easel, const UnitSighting& unit, const Pose& pose);

/// A shot in flight, or the mark where a blow will land.
void paintProjectile(const Easel& easel, const UnitSighting& unit);

} // namespace stockade
