#include "client/profile/settings/preferences.hpp"

#include <fmt/core.h>

#include <charconv>

namespace stockade {

std::string nameOf(Resolution resolution) { return fmt::format("{}x{}", resolution.width, resolution.height); }

std::optional<Resolution> resolutionNamed(std::string_view text) {
    const auto side = [](std::string_view digits, int least) -> std::optional<int> {
        int pixels = 0;
        const char* end = std::from_chars(digits.begin(), digits.end(), pixels).ptr;
        if (end != digits.end() || pixels < least || pixels > maxPixelsAcross) return std::nullopt;
        return pixels;
    };
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos) return std::nullopt;
    const auto width = side(text.substr(0, cross), minResolution.width);
    const auto height = side(text.substr(cross + 1), minResolution.height);
    if (!width || !height) return std::nullopt;
    return Resolution{*width, *height};
}

} // namespace stockade
