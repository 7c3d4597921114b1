#include "shared/protocol/media/media_picture.hpp"

#include "shared/protocol/media/media_check.hpp"

#include <png.h>

namespace stockade {

MediaPicture decodeMediaPicture(ByteView png) {
    const Bytes plain = essentialsOfPng(png);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_memory(&image, plain.data(), plain.size()) == 0) return {.fault = image.message};
    if (image.width > maxSpriteSide || image.height > maxSpriteSide) {
        png_image_free(&image);
        return {.fault = "it is too large"};
    }
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // As editors write it. libpng would take it for linear.
    MediaPicture picture{image.width, image.height, Bytes(std::size_t{4} * image.width * image.height)};
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) return {.fault = image.message};
    return picture;
}

} // namespace stockade
