#pragma once

#include "client/profile/settings/bindings.hpp"

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace stockade {

/// In pixels.
struct Resolution {
    int width = 0;
    int height = 0;

    friend auto operator<=>(Resolution, Resolution) = default;
};

inline constexpr Resolution minResolution{800, 600};
inline constexpr int maxPixelsAcross = 16384;

/// "1280x720".
[[nodiscard]] std::string nameOf(Resolution resolution);
/// Nothing unless the text is WxH, from minResolution to maxPixelsAcross.
[[nodiscard]] std::optional<Resolution> resolutionNamed(std::string_view text);

struct DisplayChoice {
    std::optional<Resolution> resolution; ///< None follows the desktop.
    bool fullscreen = false;
    bool verticalSync = true;

    friend bool operator==(const DisplayChoice&, const DisplayChoice&) = default;
};

/// What the settings screen sets. Volumes and sizes are per cent.
struct Preferences {
    static constexpr int minInterface = 70;
    static constexpr int maxInterface = 130;
    static constexpr int maxZoom = 200;
    static constexpr int maxMegabytes = 1'000'000;

    std::string name; ///< The player's name. While it is empty, the login name is used.
    DisplayChoice display;
    std::optional<Resolution> windowSize; ///< What the player has dragged the window to, in place of the resolution.
    int interfaceSize = 100;
    int zoom = 100;
    bool shake = true;
    bool hints = true;
    int volume = 80;
    int effectsVolume = 100;
    int musicVolume = 70;
    bool classicSteering = false;
    bool mouseAim = true;
    bool aimAssist = true;
    bool recordMatches = true;
    int hostPort = 7777;
    bool hostLocally = false;      ///< A hosted match listens on loopback alone.
    bool hostPublicly = false;     ///< A hosted match is in its hub's list.
    bool hostUpnp = false;         ///< A hosted match asks the router to forward its port.
    std::string hub;               ///< HOST[:PORT], as it was typed. Empty for none.
    int savesMegabytes = 1000;     ///< For solo matches, and as much again for hosted ones. 0 is no limit.
    int replaysMegabytes = 2000;   ///< 0 is no limit.
    std::vector<std::string> mods; ///< The folder names of those that are switched on, in the order of laying on.
    Bindings bindings;

    friend bool operator==(const Preferences&, const Preferences&) = default;
};

[[nodiscard]] constexpr std::uintmax_t bytesIn(int megabytes) { return megabytes * std::uintmax_t{1'000'000}; }
/// Whether `bytes` is within a storage limit, where 0 is no limit.
[[nodiscard]] constexpr bool fitsIn(std::uintmax_t bytes, int megabytes) {
    return megabytes == 0 || bytes <= bytesIn(megabytes);
}

} // namespace stockade
