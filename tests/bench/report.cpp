#include "tests/bench/report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <ctime>

namespace stockade {

double threadSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double wallSeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Report::add(std::string name, double value) {
    if (!json_) {
        fmt::print("{:<56}{:>14.3f}\n", name, value);
        std::fflush(stdout);
    }
    figures_.emplace_back(std::move(name), value);
}

void Report::addJudged(const std::string& name, double value, bool onTarget) {
    add(name, value);
    if (!onTarget) fmt::print(stderr, "{} is off its target\n", name);
    allOnTarget_ = allOnTarget_ && onTarget;
}

void Report::finish() const {
    if (!json_) return;
    auto object = nlohmann::ordered_json::object();
    for (const auto& [name, value] : figures_) object[name] = value;
    fmt::print("{}\n", object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace stockade
