#include "shared/os/system_error.hpp"

#include <cerrno>

namespace stockade {

std::error_code lastSystemError() { return {errno, std::generic_category()}; }

std::error_code libuvError(int result) {
    return result < 0 ? std::error_code(-result, std::generic_category()) : std::error_code();
}

} // namespace stockade
