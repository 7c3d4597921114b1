#pragma once

#include "server/host/output/fields.hpp"
#include "shared/os/background_writer.hpp"

#include <atomic>

namespace stockade {

enum class LogFormat : std::uint8_t { Text, Json };

/// An event a line, from any thread. An event's name is a literal; all else goes in its fields. It never waits for the
/// stream: lines that find no room are dropped and counted, and the count is logged once there is room again.
class Log {
public:
    Log(std::FILE* stream, LogFormat format) : format_(format), writer_(stream) {}

    void info(std::string_view event, const Fields& fields = {}) const { write("info", event, fields); }
    void warn(std::string_view event, const Fields& fields = {}) const { write("warning", event, fields); }
    void error(std::string_view event, const Fields& fields = {}) const { write("error", event, fields); }

    [[nodiscard]] std::uint64_t droppedLines() const { return writer_.dropped(); }
    void flush(std::chrono::milliseconds patience) const { writer_.flush(patience); }

private:
    void write(std::string_view level, std::string_view event, const Fields& fields) const;
    [[nodiscard]] std::string lineOf(std::string_view level, std::string_view event, Fields fields) const;

    LogFormat format_;
    mutable BackgroundWriter writer_;
    mutable std::atomic<std::uint64_t> unreported_ = 0; ///< Dropped lines that the log has not yet reported.
};

} // namespace stockade
