#include "shared/os/descriptor.hpp"

#include <unistd.h>

namespace stockade {

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

} // namespace stockade
