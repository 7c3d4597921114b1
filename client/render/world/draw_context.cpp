#include "client/render/world/draw_context.hpp"

#include "client/render/sprites/palette.hpp"

namespace stockade {

void DrawContext::addLit(Mesh& layer, const SpriteVariant& variant, const Sprite& pose,
                         const SpriteTransform& transform, Paint tint, Paint light) const {
    layer.add(pose, transform, tint * light);
    if (variant.glow == nullptr || lighting.darkness() <= 0) return;
    layer.add(*variant.glow, transform, tint * Paint{1 - light.red, 1 - light.green, 1 - light.blue, 0});
}

void DrawContext::castShadow(Vec2 feet, float radius) const {
    const float size = radius / props.shadow.box.max.x;
    frame.floor.add(props.shadow, SpriteTransform::scaled(feet, size, size * 0.5F), palette::night * 0.34F);
}

void DrawContext::showHealth(Vec2 middle, float width, float share, Paint paint) const {
    const Pen pen = penOn(frame.signs);
    const Box bar = Box::around(middle, Vec2{width / 2, width < 20 ? 0.8F : 1.5F});
    pen.fill(bar.grown(1), palette::night * 0.8F);
    pen.fill({bar.min, {bar.min.x + std::max(width * share, 1.0F), bar.max.y}}, paint);
}

void DrawContext::addLabel(Label label, float direction) const {
    constexpr int maxMoves = 3;
    label.size /= std::min(scale, 1.0F);
    const auto clashes = [&](const Label& other) {
        const Vec2 apart = other.position - label.position;
        return std::abs(apart.y) < (label.size + other.size) * 0.45F &&
               std::abs(apart.x) < (label.width() + other.width()) / 2;
    };
    for (int moves = 0; moves <= maxMoves; ++moves) {
        const auto other = std::find_if(frame.labels.begin(), frame.labels.end(), clashes);
        if (other == frame.labels.end()) return frame.labels.push_back(std::move(label));
        label.position.y = other->position.y + direction * (label.size + other->size) / 2;
    }
}

void DrawContext::addFlame(Mesh& layer, Vec2 foot, float size, float phase) const {
    const float flicker = std::sin(clock * 13 + phase) * std::sin(clock * 7.3F + 2 * phase);
    layer.add(props.flame, {foot, {size, 0}, Vec2{flicker * 0.18F, 1 + flicker * 0.16F} * size}, palette::white);
    const float risen = std::fmod(clock * 0.8F + phase, 1.0F);
    const Vec2 ember = foot + Vec2{4 * std::sin(risen * 7 + phase) + 8 * risen, -10 - 26 * risen} * size;
    frame.air.add(props.spark, SpriteTransform::scaled(ember, 0.4F), (palette::fire * (1 - risen)).asLight());
    if (lighting.darkness() <= 0) return;
    frame.air.add(props.halo,
                  SpriteTransform::scaled(foot - Vec2{0, 5 * size}, std::min(size, 1.1F) * (1.2F + flicker * 0.1F)),
                  (palette::fire * (0.45F * lighting.darkness())).asLight());
}

} // namespace stockade
