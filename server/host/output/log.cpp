#include "server/host/output/log.hpp"

#include <fmt/chrono.h>

namespace stockade {

void Log::write(std::string_view level, std::string_view event, const Fields& fields) const {
    const std::uint64_t lost = unreported_.exchange(0);
    const std::string notice = lost > 0 ? lineOf("warning", "log lines dropped", {{"count", lost}}) : "";
    if (!writer_.write(notice + lineOf(level, event, fields))) unreported_ += lost + 1;
}

std::string Log::lineOf(std::string_view level, std::string_view event, Fields fields) const {
    const auto now = floor<std::chrono::milliseconds>(std::chrono::system_clock::now()).time_since_epoch().count();
    const std::string time = fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(now / 1000), now % 1000);
    if (format_ == LogFormat::Text) {
        return fmt::format("{} {:<7} {}{}{}\n", time, level, event, fields.empty() ? "" : " ", asPairs(fields));
    }
    fields.insert(fields.begin(), {{"time", time}, {"level", level}, {"event", event}});
    return asJson(fields) + '\n';
}

} // namespace stockade
