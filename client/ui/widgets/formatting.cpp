#include "client/ui/widgets/formatting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace stockade::ui {

namespace {

std::string capitalised(std::string_view text) {
    std::string copy(text);
    if (!copy.empty() && copy[0] >= 'a' && copy[0] <= 'z') copy[0] = static_cast<char>(copy[0] - 'a' + 'A');
    return copy;
}

} // namespace

std::string titled(std::string_view name) {
    std::string title = capitalised(name);
    std::ranges::replace(title, '_', ' ');
    return title;
}

std::string asSentence(std::string_view message) { return capitalised(message) + (message.ends_with('.') ? "" : "."); }

std::string byteSize(std::uintmax_t bytes) {
    const double kilobytes = std::ceil(static_cast<double>(bytes) / 1000);
    if (kilobytes < 1000) return fmt::format("{:.0f} kB", kilobytes);
    return kilobytes < 1e6 ? fmt::format("{:.3g} MB", std::min(kilobytes / 1000, 999.0))
                           : fmt::format("{:.4g} GB", std::round(kilobytes / 1e4) / 100);
}

std::string clockTime(float seconds) {
    const int whole = static_cast<int>(std::ceil(std::clamp(seconds, 0.0F, 1e6F)));
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

} // namespace stockade::ui
