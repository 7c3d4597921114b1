#include "client/render/camera.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

constexpr Box wideMap{{}, {4000, 4000}};

Vec2 sizeOf(Box box) { return box.max - box.min; }

TEST(Camera, EveryResolutionSeesAboutTheSameWorld) {
    for (const Vec2 screen : {Vec2{800, 600}, Vec2{1280, 720}, Vec2{1920, 1200}, Vec2{3840, 2160}, Vec2{3440, 1440}}) {
        Camera camera;
        camera.resize(screen);
        const Vec2 seen = sizeOf(camera.view());
        EXPECT_NEAR(seen.x * seen.y / (viewSize.x * viewSize.y), 1, 0.15) << screen.x;
        EXPECT_NEAR(seen.x / seen.y, screen.x / screen.y, 0.001) << screen.x;
    }
}

TEST(Camera, EasesAlikeAtAnyFrameRate) {
    const auto afterATenth = [](int frames) {
        Camera camera;
        camera.jumpTo({2000, 2000});
        for (int frame = 0; frame < frames; ++frame)
            camera.follow({2200, 2000}, wideMap, 0.1F / static_cast<float>(frames));
        return camera.view().centre().x;
    };
    EXPECT_GT(afterATenth(3), 2050);
    EXPECT_LT(afterATenth(3), 2190);
    EXPECT_NEAR(afterATenth(3), afterATenth(24), 0.1);
}

TEST(Camera, StaysOverTheMapAndCentresASmallOne) {
    Camera camera;
    camera.follow({10, 3990}, wideMap, 1);
    EXPECT_EQ(camera.view().min.x, 0);
    EXPECT_EQ(camera.view().max.y, 4000);
    camera.follow({10, 10}, {{}, {320, 320}}, 1);
    EXPECT_EQ(camera.view().centre(), (Vec2{160, 160}));
}

TEST(Camera, ZoomNarrowsTheViewAboutItsCentre) {
    Camera camera;
    camera.resize({1920, 1080});
    camera.setZoom(2);
    camera.jumpTo({1000, 1000});
    EXPECT_EQ(camera.view().centre(), (Vec2{1000, 1000}));
    EXPECT_EQ(camera.view().max - camera.view().min, viewSize / 2);
}

TEST(Camera, ShakesForOnesOwnWoundsUnlessThatIsOff) {
    const auto shift = [](bool own, bool allowed, float seconds) {
        const Vec2 place = wideMap.centre();
        Camera camera;
        camera.allowShake(allowed);
        camera.jumpTo(place);
        camera.shakeFor({{Cue{.type = Cue::Type::Hurt, .position = place, .own = own}}}, Rules{});
        camera.follow(place, wideMap, seconds);
        return distance(camera.view().centre(), place);
    };
    EXPECT_GT(shift(true, true, 0.02F), 0.5F);
    EXPECT_EQ(shift(true, true, 1), 0);
    EXPECT_EQ(shift(true, false, 0.02F), 0);
    EXPECT_EQ(shift(false, true, 0.02F), 0);
}

} // namespace
} // namespace stockade
