#include "client/render/world/frame_builder.hpp"
#include "shared/os/folders.hpp"
#include "tests/client/test_scene/test_scene.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(OverlayPicture, AViewConeEndsAtRockAndNotAtWater) {
    const auto reachOver = [](Terrain terrain) {
        TestScene test;
        for (int y = 0; y < test.grid.height(); ++y) test.grid.setTerrain({24, y}, terrain);
        const DebugShape cone{
            .shape = DebugShape::Shape::Cone, .attached = true, .to = {300, 0}, .radius = 300, .arc = 90};
        const AiOverlay aiOverlay{
            .units = {{.kind = test.kind("stalker"), .position = TestScene::middle, .shapes = {cone}}}};
        const Atlas atlas(assetFolder() / "art/atlas.txt");
        FrameBuilder builder(atlas);
        const Box view = Box::around(TestScene::middle, viewSize / 2);
        const Overlay overlay{.aiOverlay = &aiOverlay, .minds = true};
        const Frame& frame = builder.build({test.scene(), view, tickSeconds, {}, {}, {}, overlay});
        float east = 0;
        for (const sf::Vertex& vertex : frame.signs.vertices()) east = std::max(east, vertex.position.x);
        return east;
    };
    EXPECT_NEAR(reachOver(Terrain::Rock), 24 * tileSize, 2);
    EXPECT_NEAR(reachOver(Terrain::Water), TestScene::middle.x + 300, 2);
}

} // namespace
} // namespace stockade
