// ENet's clock.
//
// ENet times its peers by the wall clock, so setting that forward would drop them all. It reads the time only through
// enet_time_get, and the dynamic linker prefers the program's definition of a function to a library's. So the one
// below gives ENet the steady clock.
#include "shared/net/datagrams/enet_clock.hpp"

#include "shared/net/instant.hpp"

#include <stdexcept>

namespace {

thread_local bool clockWasRead = false;

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is ENet's.
extern "C" [[gnu::used, gnu::visibility("default")]] enet_uint32 enet_time_get() {
    clockWasRead = true;
    const stockade::Duration time = stockade::Instant::clock::now().time_since_epoch();
    return static_cast<enet_uint32>(std::chrono::duration_cast<std::chrono::milliseconds>(time).count());
}

namespace stockade {

void checkEnetClock(ENetHost& host) {
    clockWasRead = false;
    enet_host_flush(&host);
    if (clockWasRead) return;
    throw std::runtime_error("this ENet library does not let its clock be replaced; use one that was linked without "
                             "-Bsymbolic-functions, such as Debian's");
}

} // namespace stockade
