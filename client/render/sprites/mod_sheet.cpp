#include "client/render/sprites/mod_sheet.hpp"

#include "shared/protocol/media/match_media.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "shared/protocol/media/media_picture.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// Clear texels on each side of a picture, so that the smallest mipmap does not mix it with its neighbours.
constexpr std::size_t margin = 8;
/// A smaller picture is enlarged by a whole factor, so that filtering leaves pixel art sharp.
constexpr std::size_t minSharpSide = 128;

struct PlacedPicture {
    std::uint16_t file = 0;
    std::size_t sourceWidth = 0;
    std::size_t sourceHeight = 0;
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t left = 0;
    std::size_t top = 0;
};

void resize(PlacedPicture& picture, std::size_t maxSide) {
    const std::size_t side = std::max(picture.sourceWidth, picture.sourceHeight);
    const std::size_t up = std::max<std::size_t>(std::min(minSharpSide, maxSide) / side, 1);
    const std::size_t down = (side + maxSide - 1) / maxSide;
    picture.width = std::max<std::size_t>(picture.sourceWidth * up / down, 1);
    picture.height = std::max<std::size_t>(picture.sourceHeight * up / down, 1);
}

/// Shelf packing, the tallest first. Gives the height that it takes.
std::size_t place(std::vector<PlacedPicture>& pictures, std::size_t maxSide) {
    for (PlacedPicture& picture : pictures) resize(picture, maxSide);
    std::ranges::stable_sort(pictures, std::greater(), &PlacedPicture::height);
    std::size_t left = ModSheet::width;
    std::size_t top = 0;
    std::size_t bottom = 0;
    for (PlacedPicture& picture : pictures) {
        if (left + picture.width + 2 * margin > ModSheet::width) {
            left = 0;
            top = bottom;
            bottom += picture.height + 2 * margin;
        }
        picture.left = left + margin;
        picture.top = top + margin;
        left += picture.width + 2 * margin;
    }
    return bottom;
}

/// Writes the mean of the source's pixels that one texel covers, with opacity multiplied in.
void sample(const MediaPicture& source, const PlacedPicture& picture, std::size_t x, std::size_t y,
            std::span<std::uint8_t> texel) {
    const std::size_t left = x * source.width / picture.width;
    const std::size_t top = y * source.height / picture.height;
    const std::size_t right = std::max((x + 1) * source.width / picture.width, left + 1);
    const std::size_t bottom = std::max((y + 1) * source.height / picture.height, top + 1);
    std::array<std::size_t, 4> sums{};
    for (std::size_t row = top; row < bottom; ++row) {
        for (std::size_t column = left; column < right; ++column) {
            const ByteView pixel = ByteView(source.pixels).subspan(4 * (row * source.width + column), 4);
            for (std::size_t at = 0; at < 3; ++at) sums[at] += std::size_t{pixel[at]} * pixel[3];
            sums[3] += std::size_t{255} * pixel[3];
        }
    }
    const std::size_t whole = 255 * (right - left) * (bottom - top);
    for (std::size_t at = 0; at < 4; ++at) texel[at] = static_cast<std::uint8_t>((sums[at] + whole / 2) / whole);
}

void paint(ModSheet& sheet, const PlacedPicture& picture, const MediaPicture& source) {
    for (std::size_t y = 0; y < picture.height; ++y) {
        for (std::size_t x = 0; x < picture.width; ++x) {
            const std::size_t at = 4 * ((picture.top + y) * ModSheet::width + picture.left + x);
            sample(source, picture, x, y, std::span(sheet.pixels).subspan(at, 4));
        }
    }
}

/// Each is decoded here for its size and later for its pixels, so that only one is ever held.
std::vector<PlacedPicture> picturesIn(const MatchMedia& media) {
    std::vector<PlacedPicture> pictures;
    for (std::size_t row = 0; row < media.manifest().files.size(); ++row) {
        if (!media.file(row) || mediaNameOf(media.manifest().files[row].path)->format != MediaFormat::Png) continue;
        const MediaPicture source = decodeMediaPicture(*media.file(row));
        if (source.fault.empty()) pictures.push_back({static_cast<std::uint16_t>(row), source.width, source.height});
    }
    return pictures;
}

Vec2 pointAt(std::size_t x, std::size_t y) { return {static_cast<float>(x), static_cast<float>(y)}; }

} // namespace

ModSheet packModSheet(const MatchMedia& media) {
    std::vector<PlacedPicture> pictures = picturesIn(media);
    ModSheet sheet;
    for (std::size_t maxSide = maxSpriteSide;; maxSide /= 2) {
        sheet.height = place(pictures, maxSide);
        if (sheet.height <= ModSheet::maxHeight) break;
    }
    sheet.pixels.resize(4 * ModSheet::width * sheet.height);
    std::map<std::uint16_t, Box> byFile;
    for (const PlacedPicture& picture : pictures) {
        paint(sheet, picture, decodeMediaPicture(*media.file(picture.file)));
        byFile[picture.file] = {pointAt(picture.left, picture.top),
                                pointAt(picture.left + picture.width, picture.top + picture.height)};
    }
    for (const MediaBinding& binding : media.manifest().bindings) {
        if (binding.isSound() || !byFile.contains(binding.file)) continue;
        sheet.texels[modMediaName(binding.owner, binding.name, binding.purpose)] = byFile.at(binding.file);
    }
    return sheet;
}

} // namespace stockade
