#pragma once

#include "shared/net/bytes.hpp"

#include <string>

namespace stockade {

struct MediaPicture {
    std::size_t width = 0;
    std::size_t height = 0;
    Bytes pixels; ///< Red, green, blue and opacity, row by row. Empty if there is a fault.
    std::string fault;
};

/// Decodes a PNG with libpng. A picture that is over maxSpriteSide is a fault, and takes no memory.
[[nodiscard]] MediaPicture decodeMediaPicture(ByteView png);

} // namespace stockade
