#include "shared/os/huge_pages.hpp"

#include <mimalloc.h>

namespace stockade {

void preferHugePages() { mi_option_enable(mi_option_large_os_pages); }

} // namespace stockade
