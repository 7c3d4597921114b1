#include "shared/net/datagrams/datagram_socket.hpp"

namespace stockade {

void DatagramSocket::send(Endpoint to, ByteView datagram) {
    if (!socket_.send(to, datagram)) return;
    traffic_.bytesOut += datagram.size();
    ++traffic_.datagramsOut;
}

std::optional<DatagramSocket::Datagram> DatagramSocket::receive(std::span<std::uint8_t> buffer) {
    const std::optional<UdpSocket::Received> received = socket_.receive(buffer);
    if (!received) return std::nullopt;
    if (received->size == 0 || received->size > buffer.size()) return Datagram{received->from};
    traffic_.bytesIn += received->size;
    ++traffic_.datagramsIn;
    return Datagram{received->from, buffer.first(received->size)};
}

} // namespace stockade
