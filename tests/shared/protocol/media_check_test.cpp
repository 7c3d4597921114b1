#include "shared/net/octets.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "shared/protocol/media/media_picture.hpp"
#include "tests/sample_media/sample_media.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string faultOf(std::string_view path, ByteView bytes) { return faultInMedia(path, bytes).value_or("none"); }

Bytes shippedSound(std::string_view name) {
    const std::string bytes = readFile(assetFolder() / "sound" / name, 16 * maxMediaFileBytes);
    return {bytes.begin(), bytes.end()};
}

TEST(MediaCheck, GoodFilesPassInAnyLetterCase) {
    EXPECT_EQ(faultOf("sprites/moth.left.png", plainPng(512, 1)), "none");
    EXPECT_EQ(faultOf("Sprites/Big-Moth_2.PNG", plainPng(3, 5)), "none");
    EXPECT_EQ(faultOf("sounds/flap.wav", rampWav(100, 0, 44100, 2)), "none");
    EXPECT_EQ(faultOf("sounds/flap.ogg", shippedSound("effects/roar.ogg")), "none");
}

TEST(MediaCheck, OddNamesAreRefused) {
    using namespace std::string_literals;
    for (const std::string& path : {"../moth.png"s, "sprites/../moth.png"s, "/sprites/moth.png"s, "sprites/a/b.png"s,
                                    "sprites\\moth.png"s, "sprites/.png"s, "sprites/.moth.png"s, "sprites/a b.png"s,
                                    "sprites/c:.png"s, "sprites/a\0.png"s, "sprites/möth.png"s, "sounds/moth.png"s,
                                    "scripts/moth.lua"s, ""s, "sprites/" + std::string(49, 'a') + ".png"}) {
        EXPECT_THAT(faultOf(path, plainPng(1, 1)), HasSubstr("the name must be")) << path;
    }
}

TEST(MediaCheck, SizesAreRefusedFromTheHeader) {
    Bytes huge = plainPng(1, 1);
    huge[17] = huge[21] = 1;
    EXPECT_THAT(faultOf("sprites/a.png", withPngChecksums(huge)), HasSubstr("65537 by 65537 pixels"));
    EXPECT_THAT(faultOf("sprites/a.png", Bytes(maxMediaFileBytes + 1)), HasSubstr("the limit is 1048576"));
    EXPECT_THAT(faultOf("sounds/a.wav", rampWav(88000, 0, 8000)), HasSubstr("lasts 11.0 seconds"));
    EXPECT_THAT(faultOf("sounds/a.wav", rampWav(10, 0, 8000, 6)), HasSubstr("6 channels"));
    EXPECT_THAT(faultOf("sounds/a.wav", rampWav(10, 0, 1)), HasSubstr("1 Hz"));
    EXPECT_THAT(faultOf("sounds/a.ogg", shippedSound("music/menu.ogg")), HasSubstr("the limit is"));
}

TEST(MediaCheck, AFileThatIsCutAnywhereOrOfAnotherFormatIsRefused) {
    const Bytes png = plainPng(4, 4);
    const Bytes wav = rampWav(20);
    for (std::size_t cut = 0; cut < png.size(); ++cut)
        EXPECT_NE(faultOf("sprites/a.png", ByteView(png).first(cut)), "none");
    for (std::size_t cut = 0; cut < wav.size(); ++cut)
        EXPECT_NE(faultOf("sounds/a.wav", ByteView(wav).first(cut)), "none");
    const Bytes ogg = shippedSound("effects/roar.ogg");
    EXPECT_THAT(faultOf("sounds/a.ogg", ByteView(ogg).first(ogg.size() - 1)), HasSubstr("cut short"));
    EXPECT_EQ(faultOf("sprites/a.png", wav), "it is not a PNG picture");
    EXPECT_EQ(faultOf("sounds/a.ogg", wav), "it is not an Ogg Vorbis sound");
    EXPECT_EQ(faultOf("sounds/a.wav", ogg), "it is not a WAV sound");
}

TEST(MediaCheck, DamagedPixelsAreFoundWhateverTheChecksumsSay) {
    Bytes png = plainPng(4, 4);
    png[23] = 40; // Its height.
    EXPECT_THAT(faultOf("sprites/a.png", png), HasSubstr("a checksum is wrong"));
    EXPECT_THAT(faultOf("sprites/a.png", withPngChecksums(png)), HasSubstr("damaged: Not enough image data"));
}

TEST(MediaCheck, DecodersAreGivenOnlyTheEssentials) {
    const Bytes plain = rampWav(20);
    Bytes tagged = plain;
    const ByteView tag = octetsOf(std::string_view("LIST\3\0\0\0abc\0", 12));
    tagged.insert(tagged.begin() + 12, tag.begin(), tag.end());
    EXPECT_EQ(faultOf("sounds/a.wav", tagged), "none");
    EXPECT_EQ(essentialsOfWav(tagged), plain);

    Bytes png = plainPng(1, 1, 0x10203040);
    const Bytes bare = essentialsOfPng(png);
    const ByteView comment = octetsOf(std::string_view("\0\0\0\2zTXtab....", 14));
    png.insert(png.begin() + 33, comment.begin(), comment.end());
    EXPECT_EQ(essentialsOfPng(withPngChecksums(png)), bare);
    EXPECT_THAT(decodeMediaPicture(withPngChecksums(png)).pixels, ElementsAre(0x10, 0x20, 0x30, 0x40));
}

TEST(MatchMedia, RefusesWhatPassesTheLimitOfAllFilesTogether) {
    const MatchMedia media({.files = std::vector<MediaEntry>(17, {"sounds/a.wav", maxMediaFileBytes})});
    EXPECT_TRUE(media.awaits(15));
    EXPECT_FALSE(media.awaits(16));
    EXPECT_THAT(media.faults(), ElementsAre(HasSubstr("together have more than")));
}

} // namespace
} // namespace stockade
