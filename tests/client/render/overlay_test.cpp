#include "client/render/world/frame_builder.hpp"
#include "shared/os/folders.hpp"
#include "tests/client/test_scene/test_scene.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(OverlayPicture, AViewConeEndsAtRockAndNotAtWater) {
    const auto reachOver = [](Terrain terrain) {
        Tableau tableau;
        for (int y = 0; y < tableau.grid.height(); ++y) tableau.grid.setTerrain({24, y}, terrain);
        const DebugShape cone{
            .shape = DebugShape::Shape::Cone, .attached = true, .to = {300, 0}, .radius = 300, .arc = 90};
        const AiOverlay aiOverlay{
            .units = {{.kind = tableau.kind("stalker"), .position = Tableau::middle, .shapes = {cone}}}};
        const Atlas atlas(assetFolder() / "art/atlas.txt");
        Composer composer(atlas);
        const Box view = Box::around(Tableau::middle, viewSize / 2);
        const Overlay overlay{.aiOverlay = &aiOverlay, .minds = true};
        const Frame& frame = composer.compose({tableau.scene(), view, tickSeconds, {}, {}, {}, overlay});
        float east = 0;
        for (const sf::Vertex& vertex : frame.signs.vertices()) east = std::max(east, vertex.position.x);
        return east;
    };
    EXPECT_NEAR(reachOver(Terrain::Rock), 24 * tileSize, 2);
    EXPECT_NEAR(reachOver(Terrain::Water), Tableau::middle.x + 300, 2);
}

} // namespace
} // namespace stockade
