#include "client/app/window/desktop.hpp"

#include <fmt/core.h>

#include <memory>
#include <stdexcept>
#include <string_view>

// Last, since it defines macros with everyday names.
#include <X11/Xlib.h>

namespace stockade {

void requireDisplay() {
    // The connection stays open, since an X server may reset when its last client leaves.
    static const std::unique_ptr<::Display, decltype(&XCloseDisplay)> connection(XOpenDisplay(nullptr), XCloseDisplay);
    if (connection) return;
    const std::string_view name = XDisplayName(nullptr);
    throw std::runtime_error(
        fmt::format("there is no display to open a window on ({}). To host without one, use "
                    "stockade-server, or ./run server",
                    name.empty() ? "DISPLAY is not set" : fmt::format("{} does not answer", name)));
}

} // namespace stockade
