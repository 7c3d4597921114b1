#include "client/render/effects/wildlife.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/world/scatter.hpp"

namespace stockade {

void paintWildlife(const DrawContext& context) {
    const float darkness = context.lighting.darkness();
    forEachTileIn(context.view.grown(2 * tileSize), [&](Tile tile) {
        Random random = randomAt(tile, 11);
        if (!random.chance(0.04F) || context.scene.grid.terrain(tile) != Terrain::Grass) return;
        const float time = context.clock * random.between(0.3F, 0.6F) + random.between(0, 50);
        const Vec2 place = centreOf(tile) + Vec2{40 * std::sin(time), 22 * std::sin(time * 1.7F) - 14};
        if (darkness < 0.3F && random.chance(0.14F)) {
            const float wings = 0.65F + 0.35F * std::sin(time * 40);
            const Paint paint = random.chance(0.5F) ? palette::gold : palette::white;
            context.frame.air.add(context.props.butterfly,
                                  SpriteTransform::scaled(place + Vec2{0, 3 * std::sin(time * 11)}, wings, 1),
                                  paint * context.lighting.on(tile) * (1 - darkness / 0.3F));
        }
        const float blink = std::sin(time * 3) * (darkness - 0.3F) / 0.7F;
        if (darkness <= 0.3F || blink <= 0) return;
        context.frame.air.add(context.props.halo, SpriteTransform::scaled(place, 0.36F),
                              (palette::venom * (0.5F * blink)).asLight());
        context.frame.air.add(context.props.disc, SpriteTransform::scaled(place, 0.035F), palette::gold * blink);
    });
}

} // namespace stockade
