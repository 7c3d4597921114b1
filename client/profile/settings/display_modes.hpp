#pragma once

#include "client/profile/settings/preferences.hpp"

#include <vector>

// Which sizes to open the window in. `modes` are those that the display has for full screen, in any order.
namespace stockade {

struct DisplayMode {
    Resolution size;
    bool fullscreen = false;

    friend bool operator==(const DisplayMode&, const DisplayMode&) = default;
};

/// The display's modes and the usual sizes that fit the desktop, from the largest down to minResolution.
[[nodiscard]] std::vector<Resolution> resolutionsToOffer(Resolution desktop, std::span<const Resolution> modes);

/// What to try for a choice, in order: each next lower mode, and last a window, which cannot fail. `dragged` is
/// the size that the player last gave the window.
[[nodiscard]] std::vector<DisplayMode> modesToTry(const DisplayChoice& choice, Resolution desktop,
                                                  std::span<const Resolution> modes,
                                                  std::optional<Resolution> dragged = {});

} // namespace stockade
