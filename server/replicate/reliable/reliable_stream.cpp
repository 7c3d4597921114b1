#include "server/replicate/reliable/reliable_stream.hpp"

#include <algorithm>
#include <utility>

namespace stockade {

std::size_t ReliableStream::send(ServerTransport& transport, PeerId peer) {
    const Bytes bytes = std::exchange(queued_, {});
    for (std::size_t at = 0; at < bytes.size(); at += maxMessageBytes) {
        transport.send(peer, Channel::Bulk, ByteView(bytes).subspan(at, std::min(maxMessageBytes, bytes.size() - at)));
    }
    return bytes.empty() ? 0 : bytes.size() + datagramOverheadBytes;
}

} // namespace stockade
