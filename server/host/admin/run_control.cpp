#include "server/host/admin/run_control.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr Duration reminders[] = {10s, 1min, 5min, 15min, 1h};

std::string inWords(Duration time) {
    using namespace std::chrono;
    if (time > 90min) return fmt::format("{} hours", round<hours>(time).count());
    if (time > 90s) return fmt::format("{} minutes", round<minutes>(time).count());
    return fmt::format("{} second{}", round<seconds>(time).count(), time == 1s ? "" : "s");
}

} // namespace

void RunControl::endAfter(Duration wait, Ending ending) {
    plan_ = {ending, env_.now() + wait, wait};
    if (wait > Duration::zero()) warn(wait);
}

bool RunControl::cancelEnding() {
    if (!plan_) return false;
    plan_.reset();
    guestList_.tellAll(ChatLine{.text = "The server will keep running."});
    return true;
}

void RunControl::update() {
    for (const Duration left : reminders) {
        if (plan_ && left < plan_->lastWarning && plan_->at - env_.now() <= left) warn(left);
    }
}

void RunControl::warn(Duration left) {
    plan_->lastWarning = left;
    const char* verb = plan_->ending == Ending::Stop ? "stop" : "restart";
    guestList_.tellAll(
        ChatLine{.text = fmt::format("The server will {} in {}. The match is saved.", verb, inWords(left))});
}

std::optional<Ending> RunControl::ending() const {
    return plan_ && env_.now() >= plan_->at ? std::optional(plan_->ending) : std::nullopt;
}

} // namespace stockade
