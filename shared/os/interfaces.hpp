#pragma once

#include <string>
#include <vector>

namespace stockade {

/// This machine's addresses on the networks that it is connected to, as text. Loopback is left out.
[[nodiscard]] std::vector<std::string> interfaceAddresses();

} // namespace stockade
