#include "shared/os/process/resources.hpp"

#include <sys/resource.h>
#include <uv.h>

#include <ctime>
#include <filesystem>

namespace stockade {

ResourceUsage resourceUsage() {
    ResourceUsage usage{.processorSeconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC};
    uv_resident_set_memory(&usage.residentBytes);
    std::error_code noProc;
    usage.openFiles = std::distance(std::filesystem::directory_iterator("/proc/self/fd", noProc), {});
    return usage;
}

void raiseOpenFileLimit() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

} // namespace stockade
