#include "client/render/sprites/mod_sheet.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "tests/client/render/picture.hpp"
#include "tests/sample_media/sample_media.hpp"

namespace stockade {
namespace {

class ModSprites : public Picture {
protected:
    void install(const std::vector<SampleFile>& files) { atlas.setMods(packModSheet(mediaOf(files)).texels, 10'000); }

    /// Where a mod's picture is drawn in the frame.
    [[nodiscard]] std::vector<Box> boxesOf(std::string_view name) const {
        std::vector<Box> boxes;
        for (const Mesh* layer : frame->layers()) {
            for (auto quad = layer->vertices(); !quad.empty(); quad = quad.subspan(6)) {
                if (atlas.findMod(name)->texels.min != Vec2{quad[0].texCoords.x, quad[0].texCoords.y}) continue;
                boxes.push_back({{quad[0].position.x, quad[0].position.y}, {quad[2].position.x, quad[2].position.y}});
            }
        }
        return boxes;
    }
};

TEST_F(ModSprites, ReplaceTheKindsOwnAtItsSizeInNoMoreDrawCalls) {
    for (int row = 0; row < 20; ++row)
        add(row % 2 == 0 ? "stalker" : "brute", middle + Vec2{0, 5 * static_cast<float>(row)});
    const int calls = draw().drawCalls();
    install({{"sprites/a.png", plainPng(500, 250), {MediaOwner::Kind, "stalker"}}});
    EXPECT_EQ(draw().drawCalls(), calls);
    EXPECT_EQ(count("stalker") + count("stalker.glow"), 0U);
    EXPECT_EQ(count("brute"), 10U);
    ASSERT_EQ(boxesOf("kind:stalker").size(), 10U);
    const Box box = boxesOf("kind:stalker").front();
    EXPECT_NEAR(std::abs(box.max.x - box.min.x), atlas["stalker"].size().x, 5);

    atlas.setMods({}, 0);
    draw();
    EXPECT_EQ(count("stalker"), 10U);
}

TEST_F(ModSprites, ABrokenPictureLeavesTheKindAsItWas) {
    add("stalker");
    install({{"sprites/a.png", Bytes(40, 1), {MediaOwner::Kind, "stalker"}},
             {"sprites/a.glow.png", plainPng(8, 8), {MediaOwner::Kind, "stalker", MediaPurpose::Glow}},
             {"sounds/a.wav", rampWav(9), {MediaOwner::Kind, "stalker"}}});
    draw();
    EXPECT_EQ(count("stalker"), 1U);
}

TEST_F(ModSprites, ABuildingStandsOnItsFootprintAndAWeaponIsHeld) {
    build("wall", {10, 10});
    join("Ada");
    install({{"sprites/a.png", plainPng(16, 24), {MediaOwner::Kind, "wall"}},
             {"sprites/b.png", plainPng(16, 4), {MediaOwner::Weapon, rules[rules.player.strike].name}}});
    draw(1);
    draw(1);
    const Box wall = boxesOf("kind:wall").at(0);
    EXPECT_EQ(wall.min, (Vec2{320, 304}));
    EXPECT_EQ(wall.max, (Vec2{352, 352}));
    EXPECT_FALSE(boxesOf(modMediaName(MediaOwner::Weapon, rules[rules.player.strike].name)).empty());
}

TEST(ModSheet, MultipliesOpacityInAndLeavesAClearMargin) {
    const ModSheet sheet = packModSheet(mediaOf({{"sprites/a.png", plainPng(16, 8, 0xFF800080), {.name = "a"}}}));
    const Box box = sheet.texels.at("kind:a");
    EXPECT_EQ(box.max - box.min, (Vec2{128, 64})) << "small pictures are enlarged";
    const auto at = [&](Vec2 texel) {
        const auto first = sheet.pixels.begin() + static_cast<int>(4 * (texel.y * ModSheet::width + texel.x));
        return Bytes(first, first + 4);
    };
    EXPECT_EQ(at(box.min), (Bytes{128, 64, 0, 128}));
    EXPECT_EQ(at(box.max), Bytes(4));
}

TEST(ModSheet, HoldsAsManyPicturesAsAManifestMay) {
    std::vector<SampleFile> files;
    files.reserve(maxMediaFiles);
    const Bytes small = plainPng(16, 16);
    for (std::size_t row = 0; row < maxMediaFiles; ++row)
        files.push_back({"sprites/a.png", row < 4 ? plainPng(512, 512) : small, {.name = std::to_string(row)}});
    const ModSheet sheet = packModSheet(mediaOf(files));
    ASSERT_EQ(sheet.texels.size(), maxMediaFiles);
    EXPECT_LE(sheet.height, ModSheet::maxHeight);
    for (const auto& [name, box] : sheet.texels) {
        const auto covers = [centre = box.centre()](const auto& other) { return other.second.contains(centre); };
        EXPECT_EQ(std::ranges::count_if(sheet.texels, covers), 1) << name;
    }
}

} // namespace
} // namespace stockade
