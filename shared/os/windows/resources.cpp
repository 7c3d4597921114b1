#include "shared/os/process/resources.hpp"

#include <uv.h>

namespace stockade {
namespace {

double secondsOf(uv_timeval_t time) { return time.tv_sec + time.tv_usec / 1e6; }

} // namespace

ResourceUsage resourceUsage() {
    uv_rusage_t times{};
    uv_getrusage(&times);
    DWORD handles = 0;
    GetProcessHandleCount(GetCurrentProcess(), &handles);
    ResourceUsage usage{.processorSeconds = secondsOf(times.ru_utime) + secondsOf(times.ru_stime),
                        .openFiles = handles};
    uv_resident_set_memory(&usage.residentBytes);
    return usage;
}

// Windows has no such limit on sockets.
void raiseOpenFileLimit() {}

} // namespace stockade
