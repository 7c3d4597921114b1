#include "server/script/watchdog.hpp"

#include <algorithm>

namespace stockade {
namespace {

ScriptWatchdog::Clock& clockInUse() {
    static ScriptWatchdog::Clock clock = nullptr;
    return clock;
}

std::int64_t readClock() { return clockInUse() != nullptr ? clockInUse()() : 0; }

} // namespace

void ScriptWatchdog::useClock(Clock clock) { clockInUse() = clock; }

void ScriptWatchdog::start() {
    lastLook_ = readClock();
    taken_ = 0;
}

void ScriptWatchdog::look() {
    const std::int64_t now = readClock();
    taken_ += std::min(now - lastLook_, maxGap);
    lastLook_ = now;
}

} // namespace stockade
