#include "client/render/easel.hpp"

#include "client/render/palette.hpp"

namespace stockade {

void Easel::stand(const Outfit& outfit, const Sprite& pose, const Placing& placing, Paint tint, Paint light) const {
    frame.bodies.add(pose, placing, tint * light);
    if (outfit.glow == nullptr || lighting.darkness() <= 0) return;
    frame.bodies.add(*outfit.glow, placing, tint * Paint{1 - light.red, 1 - light.green, 1 - light.blue, 0});
}

void Easel::castShadow(Vec2 feet, float radius) const {
    const float scale = radius / props.shadow.box.max.x;
    frame.floor.add(props.shadow, Placing::scaled(feet, scale, scale * 0.5F), palette::night * 0.34F);
}

void Easel::showHealth(Vec2 middle, float width, float share, Paint paint) const {
    const Pen pen = penOn(frame.signs);
    const Box bar = Box::around(middle, Vec2{width / 2, width < 20 ? 0.8F : 1.5F});
    pen.fill(bar.grown(1), palette::night * 0.8F);
    pen.fill({bar.min, {bar.min.x + std::max(width * share, 1.0F), bar.max.y}}, paint);
}

void Easel::burn(Mesh& layer, Vec2 foot, float size, float phase) const {
    const float flicker = std::sin(clock * 13 + phase) * std::sin(clock * 7.3F + 2 * phase);
    layer.add(props.flame, {foot, {size, 0}, Vec2{flicker * 0.18F, 1 + flicker * 0.16F} * size}, palette::white);
    if (lighting.darkness() <= 0) return;
    frame.air.add(props.halo, Placing::scaled(foot - Vec2{0, 5 * size}, size * (1.5F + flicker * 0.1F)),
                  (palette::fire * (0.55F * lighting.darkness())).asLight());
}

} // namespace stockade
