#pragma once

#include <chrono>

namespace stockade {

/// Time on the steady clock. Code takes the time as a parameter, so that tests can inject it.
using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

} // namespace stockade
