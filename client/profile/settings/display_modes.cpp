#include "client/profile/settings/display_modes.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr std::array<Resolution, 8> usualSizes{
    {{800, 600}, {1024, 768}, {1280, 720}, {1280, 960}, {1600, 900}, {1920, 1080}, {2560, 1440}, {3840, 2160}}};

bool fitsIn(Resolution inner, Resolution outer) { return inner.width <= outer.width && inner.height <= outer.height; }

std::vector<Resolution> largestFirst(std::vector<Resolution> sizes) {
    std::erase_if(sizes, [](Resolution size) { return !fitsIn(minResolution, size); });
    std::ranges::sort(sizes, std::greater());
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return sizes;
}

/// A window size that leaves room for a title bar and a panel, and fits one monitor of a desktop that spans several.
Resolution windowToFit(Resolution desktop) {
    const int height = desktop.height * 9 / 10;
    const int width = std::min(desktop.width * 9 / 10, height * 16 / 9);
    return {std::max(width, minResolution.width), std::max(height, minResolution.height)};
}

} // namespace

std::vector<Resolution> resolutionsToOffer(Resolution desktop, std::span<const Resolution> modes) {
    std::vector<Resolution> sizes(modes.begin(), modes.end());
    std::ranges::copy_if(usualSizes, std::back_inserter(sizes), [&](Resolution size) { return fitsIn(size, desktop); });
    return largestFirst(std::move(sizes));
}

std::vector<DisplayMode> modesToTry(const DisplayChoice& choice, Resolution desktop, std::span<const Resolution> modes,
                                    std::optional<Resolution> dragged) {
    if (!choice.fullscreen && dragged && fitsIn(*dragged, desktop)) return {{*dragged}};
    if (!choice.fullscreen) return {{choice.resolution.value_or(windowToFit(desktop))}};
    const Resolution wanted = choice.resolution.value_or(desktop);
    std::vector<DisplayMode> tries;
    for (const Resolution size : largestFirst({modes.begin(), modes.end()})) {
        if (fitsIn(size, wanted)) tries.push_back({size, true});
    }
    tries.push_back({fitsIn(wanted, desktop) ? wanted : windowToFit(desktop)});
    return tries;
}

} // namespace stockade
