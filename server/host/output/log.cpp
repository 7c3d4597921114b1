#include "server/host/output/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace stockade {

Log::Log(std::FILE* stream, LogFormat format) : format_(format) {
    using Sink = spdlog::sinks::stdout_sink_base<spdlog::details::console_mutex>;
    logger_ = std::make_shared<spdlog::logger>("server", std::make_shared<Sink>(stream));
    logger_->set_pattern(format == LogFormat::Json ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l",%v)"
                                                   : "%Y-%m-%dT%T.%eZ %-7l %v",
                         spdlog::pattern_time_type::utc);
}

void Log::info(std::string_view event, const Fields& fields) const { logger_->info(describe(event, fields)); }
void Log::warn(std::string_view event, const Fields& fields) const { logger_->warn(describe(event, fields)); }
void Log::error(std::string_view event, const Fields& fields) const { logger_->error(describe(event, fields)); }

std::string Log::describe(std::string_view event, Fields fields) const {
    if (format_ == LogFormat::Text) return std::string(event) + (fields.empty() ? "" : " ") + asPairs(fields);
    fields.emplace(fields.begin(), "event", event);
    // The pattern has opened the object already.
    return asJson(fields).substr(1);
}

} // namespace stockade
