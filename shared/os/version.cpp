#include "shared/os/version.hpp"

namespace stockade {

const char* version() { return STOCKADE_VERSION; }

} // namespace stockade
