#pragma once

#include <chrono>

namespace stockade {

/// Programs pass in Instant::clock::now(); tests pass in whatever they like.
using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

} // namespace stockade
