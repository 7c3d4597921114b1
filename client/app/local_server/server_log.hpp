#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace spdlog {
class logger; // NOLINT(readability-identifier-naming): the name is spdlog's.
} // namespace spdlog

namespace stockade {

/// The file that takes the log of the window's own server. Each match, and each 10 MB, starts a new one, and the three
/// before it are kept as NAME.1.log to NAME.3.log. A log that cannot be written does not stop the game.
class ServerLog {
public:
    static constexpr std::size_t maxBytes = 10'000'000;
    static constexpr std::size_t oldFiles = 3;

    explicit ServerLog(const std::filesystem::path& file);

    void append(std::string_view text);

private:
    std::shared_ptr<spdlog::logger> logger_; ///< Null if the file could not be opened.
};

} // namespace stockade
