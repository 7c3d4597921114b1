#pragma once

#include <filesystem>
#include <string>

namespace stockade {

/// The one way that a path becomes text, for a message, a stored name or a library that takes a string. The text is
/// UTF-8 on every system, except that a Linux file name that is not UTF-8 keeps its bytes.
[[nodiscard]] inline std::string pathText(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace stockade
