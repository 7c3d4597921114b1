#pragma once

#include "tests/e2e/harness/program.hpp"

namespace stockade {

[[nodiscard]] double processorSeconds(const Program& program);
[[nodiscard]] double peakMegabytes(const Program& program);

} // namespace stockade
