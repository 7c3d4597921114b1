#include "client/app/local_server/server_log.hpp"

#include "shared/os/paths.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/rotating_file_sink.h>

namespace stockade {

ServerLog::ServerLog(const std::filesystem::path& file) {
    spdlog::file_event_handlers handlers;
    // It holds guests' addresses.
    handlers.after_open = [](const std::string& name, std::FILE* /*opened*/) {
        using std::filesystem::perms;
        std::error_code ignored;
        std::filesystem::permissions(name, perms::owner_read | perms::owner_write, ignored);
    };
    try {
        logger_ = std::make_shared<spdlog::logger>("server", std::make_shared<spdlog::sinks::rotating_file_sink_st>(
                                                                 pathText(file), maxBytes, oldFiles, true, handlers));
    } catch (const spdlog::spdlog_ex&) {
        return;
    }
    logger_->set_formatter(std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, ""));
    logger_->set_error_handler([](const std::string& /*cause*/) {});
    logger_->flush_on(spdlog::level::info);
}

void ServerLog::append(std::string_view text) {
    if (logger_ && !text.empty()) logger_->log(spdlog::level::info, spdlog::string_view_t(text));
}

} // namespace stockade
