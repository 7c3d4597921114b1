#pragma once

#include <cstddef>

namespace stockade {

/// What this process uses of the machine. A figure that the system cannot give is 0.
struct ResourceUsage {
    double processorSeconds = 0;
    std::size_t residentBytes = 0;
    std::size_t openFiles = 0; ///< Sockets included.
};

[[nodiscard]] ResourceUsage resourceUsage();

/// Raises the limit on open files and sockets, which is usually 1,024, as far as an ordinary user may.
void raiseOpenFileLimit();

} // namespace stockade
