#include "client/app/window/desktop.hpp"

#include <stdexcept>

// Last, since it defines macros with everyday names.
#include <windows.h>

namespace stockade {

void requireDisplay() {
    if (GetSystemMetrics(SM_CMONITORS) > 0) return;
    throw std::runtime_error("there is no display to open a window on. To host without one, use stockade-server");
}

} // namespace stockade
