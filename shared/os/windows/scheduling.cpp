#include "shared/os/process/scheduling.hpp"

#include "shared/os/windows/win32.hpp"

namespace stockade {

void scheduleAsBatchThread() {
    constexpr BOOL noBoostOnWaking = TRUE;
    SetThreadPriorityBoost(GetCurrentThread(), noBoostOnWaking);
}

} // namespace stockade
