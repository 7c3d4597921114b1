#include "shared/os/huge_pages.hpp"

namespace stockade {

// Windows gives huge pages only to accounts that have been granted a privilege.
void preferHugePages() {}

} // namespace stockade
