#include "shared/os/huge_pages.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace stockade {

void preferHugePages() {
    constexpr int megabyte = 1 << 20;
    constexpr int smallHeap = 8 * megabyte; // A small server has no use for memory in steps of 2 MB.
    mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
    // Advice holds only for addresses that the heap has already, so it takes plenty now. They cost nothing until used.
    mallopt(M_TOP_PAD, 256 * megabyte);
    char* const oldEnd = static_cast<char*>(sbrk(0));
    void* volatile growth = std::malloc(megabyte);
    std::free(growth);
    const std::ptrdiff_t gained = static_cast<char*>(sbrk(0)) - oldEnd;
    if (gained > smallHeap) madvise(oldEnd + smallHeap, gained - smallHeap, MADV_HUGEPAGE);
}

} // namespace stockade
