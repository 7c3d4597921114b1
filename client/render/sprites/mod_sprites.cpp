// The part of SpriteSets that puts a mod's pictures in place of the game's own.
//
// A picture may have any resolution, so it takes its size in the world from the sprite that it replaces, or from a
// building's footprint. The kind is then about as large on a screen that lacks the picture.
#include "client/render/sprites/sprite_sets.hpp"
#include "shared/protocol/media/match_media.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// The picture's size when its longer side is as long as the stand-in's.
Vec2 sizeLike(const Sprite& picture, const Sprite& standIn) {
    const auto longer = [](const Sprite& sprite) { return std::max(sprite.size().x, sprite.size().y); };
    return picture.size() * (longer(standIn) / longer(picture));
}

Box standingOn(float foot, Vec2 size) { return {{-size.x / 2, foot - size.y}, {size.x / 2, foot}}; }

Box boxFor(const Kind& kind, const Sprite& picture, const Sprite& standIn) {
    if (kind.role == Role::Projectile) return Box::around(Vec2{}, sizeLike(picture, standIn) / 2);
    if (kind.role != Role::Building) return standingOn(standIn.box.max.y, sizeLike(picture, standIn));
    const float width = static_cast<float>(kind.side) * tileSize;
    return standingOn(width / 2, picture.size() * (width / picture.size().x));
}

} // namespace

const Sprite* SpriteSets::placeMod(const std::string& name, Box box) {
    const Sprite* picture = atlas_.findMod(name);
    return picture == nullptr ? nullptr : &(modSprites_[name] = {picture->texels, box});
}

void SpriteSets::applyMods(const Rules& rules) {
    modSets_.clear();
    modWeapons_.clear();
    if (!atlas_.hasMods()) return;
    for (std::size_t row = 0; row < rules.kinds.size(); ++row) applyModTo(rules.kinds[row], byKind_[row]);
    // A mod's picture of the player is worn in every role.
    if (atlas_.findMod(modMediaName(MediaOwner::Kind, rules[rules.player.kind].name)) != nullptr) byRole_.clear();
    for (const Weapon& weapon : rules.weapons) {
        const std::string name = modMediaName(MediaOwner::Weapon, weapon.name);
        const Sprite* picture = atlas_.findMod(name);
        if (picture == nullptr) continue;
        const Sprite& standIn = held(weapon);
        const Vec2 size = sizeLike(*picture, standIn);
        const Vec2 corner{standIn.box.min.x, -size.y / 2};
        modWeapons_[weapon.name] = placeMod(name, {corner, corner + size});
    }
}

void SpriteSets::applyModTo(const Kind& kind, const SpriteSet*& sprites) {
    const Sprite* picture = atlas_.findMod(modMediaName(MediaOwner::Kind, kind.name));
    if (picture == nullptr) return;
    const Box box = boxFor(kind, *picture, *sprites->variants.front().still);
    const auto part = [&](MediaPurpose purpose, const Sprite* otherwise) {
        const Sprite* placed = placeMod(modMediaName(MediaOwner::Kind, kind.name, purpose), box);
        return placed != nullptr ? placed : otherwise;
    };
    const Sprite* still = part(MediaPurpose::Sprite, nullptr);
    // It keeps the stand-in's light, tools, remains and ripples, and none of its other drawings.
    SpriteSet& own = modSets_.emplace_back(*sprites);
    own.variants = {{.still = still,
                     .steps = {part(MediaPurpose::LeftStep, still), part(MediaPurpose::RightStep, still)},
                     .glow = part(MediaPurpose::Glow, nullptr)}};
    for (std::optional<SpriteVariant>* other : {&own.back, &own.wounded, &own.loosed, &own.out}) other->reset();
    own.wall.reset();
    own.gate.reset();
    own.smoke = nullptr;
    sprites = &own;
}

} // namespace stockade
