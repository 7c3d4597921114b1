#include "shared/os/process/scheduling.hpp"

#include <uv.h>

namespace stockade {

void lowerOwnPriority() { uv_os_setpriority(0, UV_PRIORITY_BELOW_NORMAL); }

} // namespace stockade
