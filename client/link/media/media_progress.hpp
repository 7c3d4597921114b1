#pragma once

#include <cstddef>

namespace stockade {

/// How far a download of media has got, in bytes. What was in the cache is not counted.
struct MediaProgress {
    std::size_t fetched = 0;
    std::size_t total = 0;
};

} // namespace stockade
