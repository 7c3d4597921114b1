#pragma once

#include "shared/net/bytes.hpp"

#include <algorithm>

namespace stockade {

struct ScriptedPacket {
    std::uint8_t flags = 0;
    ByteView bytes;
};

/// A fuzzer's input as packets: each is a byte of flags, a 16-bit little-endian length, and that many bytes.
inline std::vector<ScriptedPacket> packetsIn(ByteView script) {
    std::vector<ScriptedPacket> packets;
    while (script.size() >= 3) {
        const std::size_t length = std::min<std::size_t>(script[1] + 256 * script[2], script.size() - 3);
        packets.push_back({script[0], script.subspan(3, length)});
        script = script.subspan(3 + length);
    }
    return packets;
}

} // namespace stockade
