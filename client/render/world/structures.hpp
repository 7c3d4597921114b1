#pragma once

#include "client/cues/cue.hpp"
#include "client/render/frame_input.hpp"
#include "client/render/world/draw_context.hpp"

#include <unordered_map>

namespace stockade {

/// Which of a tree's drawings stands on a tile. Like trees stand together, and the last variants are the rarest.
[[nodiscard]] const SpriteVariant& variantAt(const SpriteSet& sprites, Tile tile);

/// Paints trees and buildings.
class StructurePainter {
public:
    void update(const Scene& scene, Box view, std::span<const Cue> cues, float seconds);

    static void light(const DrawContext& context, Lighting& lighting, const StructureSighting& structure);
    void paint(const DrawContext& context, const StructureSighting& structure) const;

private:
    /// A short animation: shaking after a hit, or rising after being built.
    struct Jolt {
        float age = 0;
        bool rising = false;
        bool gleaming = false; ///< It has just been improved.
    };
    /// A tower's last shot, or the last time that a trap was trodden on.
    struct Firing {
        float age = 0;
        float side = 1; ///< -1 when it shot westward.
    };

    void paintBuilding(const DrawContext& context, const StructureSighting& structure, SpriteTransform transform,
                       Paint tint) const;

    [[nodiscard]] SpriteTransform transformOf(const DrawContext& context, const StructureSighting& structure) const;
    [[nodiscard]] bool friendNear(Vec2 point) const;
    [[nodiscard]] float opacityOf(const Sprite& sprite, const SpriteTransform& transform) const;

    std::unordered_map<Serial, Jolt> jolts_;
    std::unordered_map<Serial, Firing> firings_;
    std::vector<Vec2> friends_; ///< Positions of players and villagers, near whom gates open.
    std::vector<Vec2> players_; ///< Positions of players, in front of whom structures turn translucent.
};

void paintGhost(const DrawContext& context, const BuildGhost& ghost);

} // namespace stockade
