#pragma once

#include "server/host/output/fields.hpp"

#include <cstdio>
#include <memory>

namespace spdlog {
class logger; // NOLINT(readability-identifier-naming)
} // namespace spdlog

namespace stockade {

enum class LogFormat : std::uint8_t { Text, Json };

/// An event a line, flushed at once, from any thread. An event's name is a literal; all else goes in its fields.
class Log {
public:
    Log(std::FILE* stream, LogFormat format);

    void info(std::string_view event, const Fields& fields = {}) const;
    void warn(std::string_view event, const Fields& fields = {}) const;
    void error(std::string_view event, const Fields& fields = {}) const;

private:
    [[nodiscard]] std::string describe(std::string_view event, Fields fields) const;

    LogFormat format_;
    std::shared_ptr<spdlog::logger> logger_;
};

} // namespace stockade
