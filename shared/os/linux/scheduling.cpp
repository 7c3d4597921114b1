#include "shared/os/process/scheduling.hpp"

#include <sched.h>

namespace stockade {

void scheduleAsBatchThread() {
    const sched_param none{};
    // Any other policy was chosen by whoever started the program.
    if (sched_getscheduler(0) == SCHED_OTHER) sched_setscheduler(0, SCHED_BATCH, &none);
}

} // namespace stockade
