#include "server/ops/monitor.hpp"

#include "shared/text/player_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace stockade {
namespace {

HttpReply statusPage(const ServerReadings& readings) {
    const ServerStatus& status = readings.status;
    const nlohmann::ordered_json page{{"name", status.name},
                                      {"version", status.version},
                                      {"map", status.map},
                                      {"mode", status.mode},
                                      {"players", status.players},
                                      {"max_players", status.maxPlayers},
                                      {"spectators", readings.spectators},
                                      {"tick", status.tick},
                                      {"late_ticks", status.lateTicks},
                                      {"night", status.night},
                                      {"wood", status.wood},
                                      {"creatures", status.creatures},
                                      {"paused", status.paused}};
    return {200, page.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) + '\n', "application/json"};
}

} // namespace

HttpReply healthPage(const Heartbeat& heartbeat) {
    if (heartbeat.alive(Instant::clock::now())) return {200, "ok\n"};
    return {503, "The server's loop has not started, or is stuck.\n"};
}

HttpReply metricsPage(std::string text) { return {200, std::move(text), "text/plain; version=0.0.4; charset=utf-8"}; }

Monitor::Monitor(Endpoint address, const Heartbeat& heartbeat)
    : server_(address, {{"/healthz", [&heartbeat] { return healthPage(heartbeat); }},
                        {"/status", [this] { return statusPage(readings()); }},
                        {"/metrics", [this] { return metricsPage(metrics_.text(readings())); }}}) {}

void Monitor::setReadings(const ServerReadings& readings) {
    const std::scoped_lock lock(mutex_);
    readings_ = readings;
}

ServerReadings Monitor::readings() const {
    const std::scoped_lock lock(mutex_);
    return readings_;
}

Endpoint parseHttpAddress(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string_view digits = colon == text.npos ? "" : text.substr(colon + 1);
    std::uint16_t port = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
    const std::string_view host = text.substr(0, colon);
    const bool lacksBrackets = host.find(':') != host.npos && !host.ends_with(']');
    if (error != std::errc{} || stop != digits.data() + digits.size() || lacksBrackets) {
        throw BadInput(fmt::format("\"{}\" is not ADDR:PORT. Write 127.0.0.1:7780 for this machine alone, or "
                                   "[::]:7780 for all who can reach it",
                                   cleanChat(text)));
    }
    return {resolveBindAddress(std::string(host)), port};
}

} // namespace stockade
