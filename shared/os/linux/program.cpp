#include "shared/os/per_system.hpp"

namespace stockade {

std::vector<std::string> startProcess(int argc, char** argv) { return {argv + 1, argv + argc}; }

void showFailure(const char* program, const std::string& cause) {
    std::fprintf(stderr, "%s: %s\n", program, cause.c_str());
}

} // namespace stockade
