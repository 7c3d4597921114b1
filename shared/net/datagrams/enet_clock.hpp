#pragma once

#include <enet/enet.h>

namespace stockade {

/// Throws std::runtime_error unless ENet, in serving this new host, reads our steady clock instead of its own.
void checkEnetClock(ENetHost& host);

} // namespace stockade
