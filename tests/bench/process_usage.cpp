#include "tests/bench/process_usage.hpp"

#include <fmt/core.h>

#include <ctime>
#include <fstream>

namespace stockade {

double processorSeconds(const Program& program) {
    clockid_t clock{};
    timespec time{};
    clock_getcpuclockid(program.pid(), &clock);
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double peakMegabytes(const Program& program) {
    std::ifstream status(fmt::format("/proc/{}/status", program.pid()));
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

} // namespace stockade
