#pragma once

namespace stockade {

/// The release, such as "0.1.0".
[[nodiscard]] const char* version();

} // namespace stockade
