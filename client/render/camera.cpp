#include "client/render/camera.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float easeRate = 9;       ///< The gap to the target decays at this rate a second.
constexpr float farthestEase = 480; ///< Pixels. The camera jumps to a target that is farther.
/// Pixels that an unusual aspect ratio may show beyond viewSize. The server sends no more.
constexpr float widestOverreach = 96;
constexpr float widestShake = 9;
constexpr float shakeFade = 2.2F;   ///< Strength lost each second.
constexpr float shakeCarries = 700; ///< Pixels beyond which a cue causes no shake.
constexpr float heavyRadius = 24;   ///< A body or a blow this large shakes the ground.

float weightOf(const Cue& cue, const Kind& kind) {
    const bool heavy = kind.radius >= heavyRadius;
    switch (cue.type) {
    case Cue::Type::Hurt: return cue.own ? 0.45F : 0;
    case Cue::Type::Downed: return cue.own ? 0.9F : 0;
    case Cue::Type::Impact: return heavy ? 0.9F : 0;
    case Cue::Type::Roar:
    case Cue::Type::Death: return heavy || cue.boss ? 1 : 0;
    case Cue::Type::Destroyed:
        return kind.role == Role::Building && kind.obstacle != Obstacle::Fixture
                   ? 0.3F + 0.25F * static_cast<float>(kind.side)
                   : 0;
    default: return 0;
    }
}

/// Clamps a view's centre on one axis so that it stays within the map. A map smaller than the view is centred.
float keptOver(float middle, float half, float low, float high) {
    return high - low <= 2 * half ? (low + high) / 2 : std::clamp(middle, low + half, high - half);
}

} // namespace

void Camera::setZoom(float zoom) { zoom_ = std::clamp(zoom, 1.0F, 2.0F); }

void Camera::follow(Vec2 target, Box map, float seconds) {
    const Vec2 half = screen_ / (2 * scale());
    const Vec2 goal{keptOver(target.x, half.x, map.min.x, map.max.x), keptOver(target.y, half.y, map.min.y, map.max.y)};
    centre_ = within(centre_, goal, farthestEase) ? lerp(goal, centre_, std::exp(-easeRate * seconds)) : goal;
    shake_ = std::max(shake_ - shakeFade * seconds, 0.0F);
    shakeClock_ = shake_ > 0 ? shakeClock_ + seconds : 0;
}

void Camera::shakeFor(std::span<const Cue> cues, const Rules& rules) {
    for (const Cue& cue : cues) {
        const float nearness = cue.own ? 1 : 1 - distance(cue.position, centre_) / shakeCarries;
        shake_ = std::max(shake_, std::min(weightOf(cue, rules[cue.kind]) * nearness, 1.0F));
    }
}

Box Camera::view() const {
    const Vec2 tremor{std::sin(shakeClock_ * 67), std::sin(shakeClock_ * 49)};
    const float reach = shakes_ ? widestShake * shake_ * shake_ : 0;
    return Box::around(centre_ + tremor * reach, screen_ / (2 * scale()));
}

float Camera::scale() const {
    const float sameArea = std::sqrt(screen_.x * screen_.y / (viewSize.x * viewSize.y));
    return zoom_ * std::max({sameArea, screen_.x / (viewSize.x + widestOverreach),
                             screen_.y / (viewSize.y + widestOverreach), 0.01F});
}

} // namespace stockade
